package io.treegame.kafka;

import org.apache.kafka.common.Uuid;

/**
 * The part of a committed offset's metadata that describes the job as a whole. {@link TopicVersion}
 * gives the format. The next process reads it to learn what has happened since, without reading any
 * result.
 *
 * @param begunPartitions the input partitions below this number have all had an offset, so one of
 *     them that has none has lost it. It is 0 during a new job's first start.
 * @param outputId tells whether the output topic has been recreated since
 */
public record JobStamp(int begunPartitions, String output, Uuid outputId) {}
