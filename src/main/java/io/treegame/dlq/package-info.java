/**
 * Runs {@code dlq list} and {@code dlq replay}. A dead letter, or letter for short, is the copy of
 * a rejected record on the dead-letter topic, and a replay sends its query to the input topic
 * again. So that each letter is sent once, the same transaction writes a receipt, which is a record
 * that names the letter, to a topic of its own. Start reading at {@link io.treegame.dlq.Replay}.
 * The package is internal.
 */
@NullMarked
package io.treegame.dlq;

import org.jspecify.annotations.NullMarked;
