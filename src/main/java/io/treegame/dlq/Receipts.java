package io.treegame.dlq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;

import io.treegame.kafka.KafkaFailure;
import io.treegame.scan.JobTopics;
import io.treegame.scan.Range;
import io.treegame.scan.StoredRecord;
import io.treegame.scan.TopicScan;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * The topic that records which dead letters have been replayed. It belongs to the input topic, not
 * to a group, and keeps its records for ever.
 *
 * <p>A receipt is text: a {@link LetterId#log}, and then offsets in it, separated by spaces. It is
 * written in the transaction that sends those letters. Later releases must be able to read it.
 */
public final class Receipts {
  private static final Pattern RECEIPT = Pattern.compile("\\S+/\\S+(?: \\d{1,18})++");

  private Receipts() {}

  /** Creates the topic unless it exists, and waits until it can be used. */
  static void createTopic(JobTopics job) {
    String topic = job.names().receipts();
    if (!job.admin().partitions(topic).isEmpty()) {
      return;
    }
    job.admin()
        .createTopic(
            topic,
            1,
            Map.of("cleanup.policy", "delete", "retention.ms", "-1", "retention.bytes", "-1"));
    // Asking for an offset waits until the brokers know the new topic.
    job.admin()
        .allOffsets(List.of(new TopicPartition(topic, 0)), OffsetSpec.latest(), READ_UNCOMMITTED);
  }

  /** Returns the letters that have a receipt. */
  static LetterSet read(JobTopics job) {
    String name = job.names().receipts();
    LetterSet replayed = new LetterSet();
    TopicDescription topic = job.admin().describeTopics(List.of(name)).get(name);
    if (topic == null) {
      return replayed;
    }
    try (TopicScan scan = job.newScan()) {
      scan.read(
          Range.between(Map.of(), job.writtenEnds(topic)),
          new TopicScan.Visitor() {
            @Override
            public void onRecord(StoredRecord receipt) {
              parse(receipt).forEach(replayed::add);
            }

            @Override
            public void onGap(int partition, long offset, long time) {
              throw new KafkaFailure(
                  "topic "
                      + name
                      + " has lost records, so it no longer shows which letters were"
                      + " replayed. Delete it, and choose the letters of the next replay with"
                      + " --since; if you create it yourself, give it retention.ms=-1");
            }
          });
    }
    return replayed;
  }

  /** Returns the receipts for these letters. */
  static List<ProducerRecord<byte[], byte[]>> write(List<LetterId> letters, String topic) {
    Map<String, StringBuilder> byLog = new LinkedHashMap<>();
    for (LetterId letter : letters) {
      byLog
          .computeIfAbsent(letter.log(), log -> new StringBuilder(log))
          .append(' ')
          .append(letter.offset());
    }
    return byLog.values().stream()
        .map(text -> text.toString().getBytes(UTF_8))
        .map(value -> new ProducerRecord<byte[], byte[]>(topic, value))
        .toList();
  }

  private static List<LetterId> parse(StoredRecord receipt) {
    String text = new String(Objects.requireNonNullElse(receipt.value(), new byte[0]), UTF_8);
    if (!receipt.isWhole() || !RECEIPT.matcher(text).matches()) {
      throw new KafkaFailure(
          receipt.address() + " is not a replay's receipt; does another program use that topic?");
    }
    String[] words = text.split(" ", 0);
    return Stream.of(words)
        .skip(1)
        .map(word -> new LetterId(words[0], Long.parseLong(word)))
        .toList();
  }
}
