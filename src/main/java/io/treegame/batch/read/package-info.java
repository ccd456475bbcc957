/**
 * Internal. Finds where each query of a file or pipe starts and ends, with one reader for each
 * format. Parsing is left to the threads that solve, because only one thread at a time can read an
 * input. Start reading at {@link io.treegame.batch.read.Input}: it has {@code Unpacker} decompress
 * the bytes and {@code Lines} split them, and a {@code FormatReader} then collects the queries in a
 * {@code Chunk}.
 */
@NullMarked
package io.treegame.batch.read;

import org.jspecify.annotations.NullMarked;
