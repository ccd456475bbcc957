package io.treegame.stream.worker;

import io.micrometer.core.instrument.Clock;
import io.treegame.config.StreamSettings;
import io.treegame.kafka.KafkaSettings;
import io.treegame.stream.commit.CommitListener;
import io.treegame.stream.commit.KnownOffsets;
import io.treegame.stream.process.WireFormats;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * What all the workers of a process share.
 *
 * @param firstOffsets where {@code start.from} puts the partitions that had no committed offset
 * @param brokersMaySkipMarkers whether the cluster runs a release with KAFKA-20734
 */
public record WorkerContext(
    StreamSettings settings,
    KafkaSettings kafka,
    WireFormats formats,
    CommitListener listener,
    KnownOffsets knownOffsets,
    Supplier<Map<TopicPartition, OffsetAndMetadata>> firstOffsets,
    BooleanSupplier brokersMaySkipMarkers,
    StopSignal stop,
    Clock clock) {}
