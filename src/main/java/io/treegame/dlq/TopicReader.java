package io.treegame.dlq;

import io.treegame.kafka.CommandClients;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.fetch.LargeRecord;
import io.treegame.kafka.fetch.LargeRecordLoader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** Reads the committed records in a range of offsets, in bounded memory. */
final class TopicReader {
  interface Visitor {
    void visit(StoredRecord record) throws IOException;
  }

  /** A record is copied a few times on its way to the output or the producer. */
  private static final long MAX_RECORD_BYTES = Runtime.getRuntime().maxMemory() / 12;

  private final Consumer<byte[], ByteBuffer> consumer;
  private final LargeRecordLoader loader = new LargeRecordLoader();

  TopicReader(Consumer<byte[], ByteBuffer> consumer) {
    this.consumer = consumer;
  }

  /** Visits what still exists from the offset {@code from} up to, but without, {@code end}. */
  void read(TopicPartition partition, long from, long end, Visitor visitor) throws IOException {
    consumer.assign(List.of(partition));
    consumer.seek(partition, from);
    long position = from;
    long lastProgress = System.nanoTime();
    while (position < end) {
      for (var record : consumer.poll(Duration.ofMillis(100))) {
        if (record.offset() >= from && record.offset() < end) {
          visitor.visit(new StoredRecord(loadIfItFits(record), record.timestamp()));
        }
      }
      long next = consumer.position(partition);
      if (next != position) {
        position = next;
        lastProgress = System.nanoTime();
      } else if (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - lastProgress)
          > CommandClients.TIMEOUT_MS) {
        throw new KafkaFailure(
            "cannot read " + partition + "@" + position + "; does the partition have a leader?");
      }
    }
  }

  private ConsumerRecord<byte[], ByteBuffer> loadIfItFits(
      ConsumerRecord<byte[], ByteBuffer> record) {
    LargeRecord large = LargeRecord.behind(record.headers());
    return large == null || large.valueSize() + large.keyAndHeaderMemory() > MAX_RECORD_BYTES
        ? record
        : loader.load(record, large);
  }
}
