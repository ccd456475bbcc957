/** Internal. Turns an input record into the records to send. It knows no Kafka client. */
@NullMarked
package io.treegame.stream.process;

import org.jspecify.annotations.NullMarked;
