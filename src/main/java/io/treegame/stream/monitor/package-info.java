/**
 * Watches the cluster for what the workers cannot see: missing topics, partitions without a leader,
 * lag, hanging transactions and quotas. It also checks the cluster before the workers start, and
 * creates topics if asked to. It runs on the job's own thread, so it goes on when a worker is
 * stuck. Start reading at {@link io.treegame.stream.monitor.ClusterMonitor}. The package is
 * internal.
 */
@NullMarked
package io.treegame.stream.monitor;

import org.jspecify.annotations.NullMarked;
