/**
 * Internal. Runs the command {@code check}, which tries what the stream job needs from a cluster
 * and a schema registry, and prints a line for each try. It changes nothing that a job uses, so it
 * is safe beside a running one. Start reading at {@link io.treegame.check.ClusterCheck}.
 */
@NullMarked
package io.treegame.check;

import org.jspecify.annotations.NullMarked;
