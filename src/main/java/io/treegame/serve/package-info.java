/**
 * Runs {@code serve}, which answers queries over HTTP without Kafka, and serves the page to play
 * on. It bounds the work that it takes on, so that many or large requests cannot fill the heap.
 * Start reading at {@link io.treegame.serve.QueryServer}. The package is internal.
 */
@NullMarked
package io.treegame.serve;

import org.jspecify.annotations.NullMarked;
