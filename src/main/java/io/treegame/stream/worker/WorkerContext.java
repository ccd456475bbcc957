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
 * @param brokersMaySkipMarkers whether the workers need their {@link io.treegame.kafka.MarkerGuard}
 * @param topicSizeLimits the {@code max.message.bytes} of the output and dead-letter topics, where
 *     the job could read it at its start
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
    Supplier<Map<String, Integer>> topicSizeLimits,
    StopSignal stop,
    Clock clock) {}
