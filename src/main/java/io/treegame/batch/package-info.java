/**
 * Internal. Runs {@code solve}: lists the input files, answers their queries on several threads,
 * and writes the results in input order, to one file or to a folder that a later run brings up to
 * date. {@code send} and {@code explain} read their inputs through this package too. Start reading
 * at {@link io.treegame.batch.BatchJob}, which takes {@code Inputs} and an {@code Output}.
 */
@NullMarked
package io.treegame.batch;

import org.jspecify.annotations.NullMarked;
