package io.treegame.stream.worker;

import io.micrometer.core.instrument.Clock;
import io.treegame.config.StreamSettings;
import io.treegame.kafka.KafkaSettings;
import io.treegame.stream.commit.CommitListener;
import io.treegame.stream.commit.KnownOffsets;
import io.treegame.stream.process.WireFormats;
import io.treegame.stream.reply.ReplyReport;
import io.treegame.stream.start.Starts;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * What all the workers of a process share.
 *
 * @param brokersMaySkipMarkers whether to guard against KAFKA-20734
 * @param topicSizes the size limit of each topic that showed it at the start
 */
public record WorkerContext(
    StreamSettings settings,
    KafkaSettings kafka,
    WireFormats formats,
    CommitListener listener,
    ReplyReport replyReport,
    KnownOffsets knownOffsets,
    Starts starts,
    BooleanSupplier brokersMaySkipMarkers,
    Supplier<Map<String, Integer>> topicSizes,
    StopSignal stop,
    Clock clock) {}
