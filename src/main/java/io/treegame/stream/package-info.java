/**
 * Runs the {@code stream} command's job, which answers each query on a Kafka topic exactly once.
 * This package starts the worker threads, checks the cluster beside them, and reports readiness and
 * metrics. A record itself passes through the subpackages {@code worker} (poll), {@code process}
 * (solve) and {@code commit} (send and commit). Start reading at {@link
 * io.treegame.stream.StreamJob}, and go on to {@link io.treegame.stream.worker.Worker}. The package
 * is internal.
 */
@NullMarked
package io.treegame.stream;

import org.jspecify.annotations.NullMarked;
