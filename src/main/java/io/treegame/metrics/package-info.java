/**
 * Counts what became of queries, under the same metric names in the stream job and in the HTTP
 * server. A thread collects {@link io.treegame.metrics.OutcomeCounts} of its own, and then adds
 * them to the shared {@link io.treegame.metrics.QueryMeters}.
 */
@NullMarked
package io.treegame.metrics;

import org.jspecify.annotations.NullMarked;
