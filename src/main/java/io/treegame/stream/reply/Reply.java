package io.treegame.stream.reply;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.kafka.RecordAddress;
import io.treegame.kafka.internal.FetchedRecord;
import io.treegame.stream.process.ProcessedRecord;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** A copy of a result on its way to a caller. */
final class Reply {
  /** Stands for the heap that a reply's objects take, apart from its bytes. */
  static final int OVERHEAD_BYTES = 1 << 10;

  final String topic;
  final @Nullable Integer partition;

  final RecordAddress source;

  final long createdAt;
  final long bytes;

  /** How many commits its worker had begun when the reply was made. */
  final long commitsBefore;

  /** What to report if the reply is given up now. */
  ReplyResult result = ReplyResult.FAILED;

  String reason = "no broker has answered";

  private final byte @Nullable [] value;
  private final List<Header> headers;
  private byte @Nullable [] key;
  private boolean hasSecondChance = true;

  Reply(
      String topic,
      @Nullable Integer partition,
      FetchedRecord query,
      ProcessedRecord processed,
      long now,
      long commitsBefore) {
    this.topic = topic;
    this.partition = partition;
    source = sourceOf(query);
    createdAt = now;
    this.commitsBefore = commitsBefore;
    var copied = processed.result().record();
    // A key that the job made up for the output topic could break the caller's deserializer.
    key = query.key() == null ? null : copied.key();
    value = copied.value();
    headers = ReplyHeaders.ofReply(query.headers(), processed);
    bytes =
        OVERHEAD_BYTES
            + (key == null ? 0L : key.length)
            + (value == null ? 0 : value.length)
            + headers.stream().mapToLong(FetchedRecord::memoryOf).sum();
  }

  static RecordAddress sourceOf(FetchedRecord query) {
    return new RecordAddress(query.topic(), query.partition(), query.offset());
  }

  byte @Nullable [] key() {
    return key;
  }

  /** Gives the reply the key that a compacted topic demands. Returns false if it has one. */
  boolean addKey() {
    if (key != null) {
      return false;
    }
    key = source.toString().getBytes(UTF_8);
    return true;
  }

  /** Returns true only the first time, so that a reply is retried once after an outdated leader. */
  boolean useSecondChance() {
    boolean had = hasSecondChance;
    hasSecondChance = false;
    return had;
  }

  void onProblem(ReplyResult result, String reason) {
    this.result = result;
    this.reason = reason;
  }

  /** Each attempt needs a new record, because the producer and its interceptors change it. */
  ProducerRecord<byte[], byte[]> toRecord(int chosenPartition) {
    return new ProducerRecord<>(topic, chosenPartition, key, value, headers);
  }
}
