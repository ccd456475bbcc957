/**
 * Decides where to start reading a partition that has no committed offset. The job or the partition
 * may be new, or Kafka may have lost the offset, in which case the results on the output topic show
 * how far the job had come. If they cannot show it, the job exits and asks the operator, because a
 * guess could skip or repeat queries. Start reading at {@link
 * io.treegame.stream.start.StartFinder}. The package is internal.
 */
@NullMarked
package io.treegame.stream.start;

import org.jspecify.annotations.NullMarked;
