package io.treegame.dlq;

import io.treegame.config.Guarantee;
import io.treegame.config.StreamSettings;
import io.treegame.dlq.Recovered.Failure;
import io.treegame.kafka.AdminOps;
import io.treegame.kafka.CommandClients;
import io.treegame.kafka.FailureClassifier;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.KafkaSettings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Lists and replays a job's dead letters. Each call stops at the end that the topic had when it
 * began, so a replay never meets its own rejections. A null code stands for every error code.
 */
public final class DeadLetterTopic {
  private record Range(TopicPartition partition, long start, long end) {}

  private interface Work {
    void run(TopicDescription topic, Consumer<byte[], ByteBuffer> letters) throws IOException;
  }

  private final KafkaSettings kafka;
  private final StreamSettings settings;
  private final String inputTopic;

  /** Both the group that holds the replay's progress, and its transactional id. */
  private final String replayId;

  public DeadLetterTopic(KafkaSettings kafka, StreamSettings settings) {
    this.kafka = kafka;
    this.settings = settings;
    inputTopic = settings.topics().input();
    replayId = settings.group() + "-replay";
  }

  public void list(@Nullable String code, Instant since, LetterPrinter printer) throws IOException {
    withConsumer(
        null,
        (topic, letters) -> {
          TopicReader reader = new TopicReader(letters);
          for (Range range : ranges(topic, letters)) {
            reader.read(
                range.partition,
                range.start,
                range.end,
                letter -> {
                  if (letter.matches(code)
                      && !Instant.ofEpochMilli(letter.timestamp()).isBefore(since)) {
                    printer.print(letter);
                  }
                });
          }
        });
  }

  /** Prints the letters that {@link #replay} would send, and changes nothing. */
  public void dryRun(@Nullable String code, LetterPrinter printer, ReplayReport report)
      throws IOException {
    AdminOps.requireTopic(kafka, inputTopic);
    withConsumer(
        replayId,
        (topic, letters) -> {
          try (var sources = CommandClients.consumer(kafka, replayId + "-sources", null)) {
            QueryFinder finder = new QueryFinder(sources, inputTopic);
            for (Range range : ranges(topic, letters)) {
              readDue(
                  letters,
                  range,
                  progress(topic, letters, range),
                  code,
                  letter -> {
                    if (finder.find(letter) instanceof Failure failure) {
                      report.failed(letter, failure.reason());
                    } else {
                      printer.print(letter);
                      report.replayed(1);
                    }
                  });
            }
          }
        });
  }

  /** Sends the letters that no earlier run has sent to the input topic. */
  public void replay(@Nullable String code, ReplayReport report) throws IOException {
    AdminOps.requireTopic(kafka, inputTopic);
    String transactionalId = settings.guarantee() == Guarantee.EXACTLY_ONCE ? replayId : null;
    withConsumer(
        replayId,
        (topic, letters) -> {
          try (var sources = CommandClients.consumer(kafka, replayId + "-sources", null);
              var writer = new ReplayWriter(kafka, transactionalId, letters)) {
            writer.takeOver();
            QueryFinder finder = new QueryFinder(sources, inputTopic);
            for (Range range : ranges(topic, letters)) {
              ReplayProgress progress = progress(topic, letters, range);
              var replay =
                  new PartitionReplay(range.partition, progress, code, inputTopic, writer, report);
              readDue(
                  letters,
                  range,
                  progress,
                  code,
                  letter -> replay.add(letter, finder.find(letter)));
              // This commits even without letters, which keeps the offsets from expiring.
              replay.flush(range.end);
            }
          }
        });
  }

  private static void readDue(
      Consumer<byte[], ByteBuffer> letters,
      Range range,
      ReplayProgress progress,
      @Nullable String code,
      TopicReader.Visitor visitor)
      throws IOException {
    new TopicReader(letters)
        .read(
            range.partition,
            Math.max(range.start, progress.start(code)),
            range.end,
            letter -> {
              if (letter.matches(code) && progress.isDue(letter.offset(), letter.code())) {
                visitor.visit(letter);
              }
            });
  }

  private static ReplayProgress progress(
      TopicDescription topic, Consumer<?, ?> letters, Range range) {
    var committed = letters.committed(Set.of(range.partition)).get(range.partition);
    var progress = new ReplayProgress(String.valueOf(topic.topicId()), committed);
    progress.forgetBefore(range.start);
    return progress;
  }

  private static List<Range> ranges(TopicDescription topic, Consumer<?, ?> letters) {
    List<TopicPartition> partitions = AdminOps.partitions(topic, any -> true);
    // The consumer warns when it is asked about partitions that it is not assigned.
    letters.assign(partitions);
    var starts = letters.beginningOffsets(partitions);
    var ends = letters.endOffsets(partitions);
    List<Range> ranges = new ArrayList<>();
    for (TopicPartition partition : partitions) {
      long start = Objects.requireNonNull(starts.get(partition));
      ranges.add(new Range(partition, start, Objects.requireNonNull(ends.get(partition))));
    }
    return ranges;
  }

  /** Runs the work with a consumer in this group, or in none, and explains Kafka's failures. */
  private void withConsumer(@Nullable String group, Work work) throws IOException {
    TopicDescription topic = AdminOps.requireTopic(kafka, settings.topics().dlq());
    try (var letters = CommandClients.consumer(kafka, settings.group() + "-dlq", group)) {
      work.run(topic, letters);
    } catch (KafkaException failure) {
      if (FailureClassifier.isFenced(failure)) {
        throw new KafkaFailure(
            "another replay has taken over, or this one's transaction has timed out; the next"
                + " replay goes on where this one stopped");
      }
      FailureClassifier.throwIfFatal(failure);
      throw new KafkaFailure(KafkaFailure.describe(failure));
    }
  }
}
