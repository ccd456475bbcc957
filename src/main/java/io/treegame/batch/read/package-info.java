/**
 * Internal. Finds where each query of an input starts and ends, with one reader for each format.
 * Parsing is left to the threads that solve, because only one thread at a time can read.
 */
@NullMarked
package io.treegame.batch.read;

import org.jspecify.annotations.NullMarked;
