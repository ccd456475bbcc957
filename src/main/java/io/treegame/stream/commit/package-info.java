/**
 * Sends a worker's results, and commits them together with the input offsets. {@code CommitPolicy}
 * decides when, and a {@code Committer} decides how: in a Kafka transaction, or without one for
 * {@code guarantee=at-least-once}. Start reading at {@link io.treegame.stream.commit.PendingWork},
 * which holds everything since the last commit. The package is internal.
 */
@NullMarked
package io.treegame.stream.commit;

import org.jspecify.annotations.NullMarked;
