/**
 * Turns one input record into the records to send: its result and, if a query is rejected, its dead
 * letter. It chooses the decoder, keeps large records within the heap, and shrinks output that a
 * topic refuses. It sends nothing itself, so commands use it too, to see what the job would do.
 * Start reading at {@link io.treegame.stream.process.RecordProcessor}. The package is internal.
 */
@NullMarked
package io.treegame.stream.process;

import org.jspecify.annotations.NullMarked;
