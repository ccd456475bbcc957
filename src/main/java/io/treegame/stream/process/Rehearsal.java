package io.treegame.stream.process;

import io.micrometer.core.instrument.Clock;
import io.treegame.config.InvalidSettingException;
import io.treegame.config.StreamSettings;
import io.treegame.config.Topics;
import io.treegame.format.Format;
import io.treegame.format.spi.Decoder;
import io.treegame.format.spi.RegistryFrame;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.KafkaSettings;
import io.treegame.kafka.TopicVersion;
import io.treegame.kafka.internal.FetchedRecord;
import io.treegame.output.Slice;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * Lets a command, such as {@code dlq replay --dry-run}, see what the job would make of a record
 * under the current settings. It sends nothing, and registers no schema.
 */
public final class Rehearsal {
  private static final TopicVersion ANY_VERSION = new TopicVersion("", Uuid.ZERO_UUID);

  /**
   * Results are decoded without their headers. Those are mostly copied from the query, and so could
   * name the query's schema. A result names its own in its frame.
   */
  private static final Headers NO_HEADERS = new ProducerRecord<>("none", "").headers();

  private static final Duration PATIENCE = Duration.ofSeconds(10);

  /**
   * A time by which every record had been written, since a command reads only what was on the
   * topics when it started.
   */
  private final long startedAt = Clock.SYSTEM.monotonicTime();

  private final WireFormats queries;
  private final WireFormats results;
  private final WireFormat resultFormat;
  private final RecordProcessor processor;
  private final Origin origin;
  private final boolean hasRegistry;
  private @Nullable Decoder bareResults;

  public Rehearsal(StreamSettings settings, KafkaSettings kafka) {
    Topics topics = settings.topics();
    queries = WireFormats.ofCommand(settings, topics.input());
    results = WireFormats.ofCommand(settings, topics.output());
    hasRegistry = settings.registry().isPresent();
    resultFormat = results.newFormat();
    processor =
        new RecordProcessor(
            settings, new TopicLimits(kafka, Map.of(), Clock.SYSTEM), queries.newFormat());
    origin = new Origin(new TopicPartition(topics.input(), 0), ANY_VERSION, offset -> startedAt);
  }

  /** Returns what the job would make of a record. Its results do not name the true source. */
  public ProcessedRecord process(FetchedRecord record) {
    return withSchemas(queries, () -> processor.process(record, origin));
  }

  /** Returns the decoder for a value of the output topic that is not JSON. */
  public Decoder decoderForResult(Slice value) {
    if (!RegistryFrame.starts(value)) {
      if (bareResults == null) {
        // A result does not name its format, so only one format can be without a frame.
        bareResults = Objects.requireNonNull(Format.withBareValues().get(0).bare()).results().get();
      }
      return bareResults;
    }
    if (!hasRegistry) {
      throw new InvalidSettingException(
          "the results are written with a schema; set schema.registry.url, as the job has it");
    }
    return withSchemas(results, () -> resultFormat.decoderFor(value, NO_HEADERS, startedAt));
  }

  /**
   * Runs a step, and repeats it once a schema that it lacks has been looked up. If the registry is
   * down, this throws: the job would wait, but a command should end.
   */
  private static <T> T withSchemas(WireFormats formats, Supplier<T> step) {
    while (true) {
      try {
        return step.get();
      } catch (SchemaUnavailableException pending) {
        Optional<String> outage = pending.await(PATIENCE) ? Optional.empty() : formats.outage();
        if (outage.isPresent()) {
          throw new KafkaFailure(outage.get());
        }
      }
    }
  }
}
