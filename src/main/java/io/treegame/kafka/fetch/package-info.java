/**
 * Internal. Keeps the Kafka consumer from decompressing a record that could fill the heap. It
 * relies on the client's internals.
 */
@NullMarked
package io.treegame.kafka.fetch;

import org.jspecify.annotations.NullMarked;
