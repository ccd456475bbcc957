/**
 * Runs {@code send}, which puts the queries of files on the input topic, one in each record or
 * packed into batches. It reads the files as {@code solve} does, and reports each query that was
 * not sent. Start reading at {@link io.treegame.send.SendJob}. The package is internal.
 */
@NullMarked
package io.treegame.send;

import org.jspecify.annotations.NullMarked;
