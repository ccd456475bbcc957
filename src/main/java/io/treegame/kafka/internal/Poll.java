package io.treegame.kafka.internal;

import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** What one poll has brought. Its methods are those of Kafka's {@code ConsumerRecords}. */
public final class Poll {
  private final ConsumerRecords<byte[], ByteBuffer> polled;

  public Poll(ConsumerRecords<byte[], ByteBuffer> polled) {
    this.polled = polled;
  }

  public Set<TopicPartition> partitions() {
    return polled.partitions();
  }

  public List<FetchedRecord> records(TopicPartition partition) {
    return new View(polled.records(partition));
  }

  public Map<TopicPartition, OffsetAndMetadata> nextOffsets() {
    return polled.nextOffsets();
  }

  public int count() {
    return polled.count();
  }

  private static final class View extends AbstractList<FetchedRecord> {
    private final List<ConsumerRecord<byte[], ByteBuffer>> records;

    View(List<ConsumerRecord<byte[], ByteBuffer>> records) {
      this.records = records;
    }

    @Override
    public FetchedRecord get(int index) {
      return FetchedRecord.of(records.get(index));
    }

    @Override
    public int size() {
      return records.size();
    }

    /**
     * Steps through Kafka's own iterator, because a tracing agent such as OpenTelemetry's watches
     * that one to learn which record is being processed.
     */
    @Override
    public Iterator<FetchedRecord> iterator() {
      var traced = records.iterator();
      return new Iterator<>() {
        @Override
        public boolean hasNext() {
          return traced.hasNext();
        }

        @Override
        public FetchedRecord next() {
          return FetchedRecord.of(traced.next());
        }
      };
    }
  }
}
