package io.treegame.kafka.fetch;

import static io.treegame.kafka.fetch.PrivateFields.get;
import static io.treegame.kafka.fetch.PrivateFields.set;

import java.util.Collection;
import java.util.Iterator;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.internals.AbstractFetch;
import org.apache.kafka.clients.consumer.internals.AsyncKafkaConsumer;
import org.apache.kafka.clients.consumer.internals.ClassicKafkaConsumer;
import org.apache.kafka.clients.consumer.internals.CompletedFetch;
import org.apache.kafka.clients.consumer.internals.FetchBuffer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.internal.DefaultRecordBatch;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.utils.internals.CloseableIterator;

/**
 * Makes a consumer return a stub in place of each {@link LargeRecord}, and forget what it has
 * fetched for a paused partition.
 *
 * <p>Kafka's consumer allocates a whole record, and an object for each header, before a
 * deserializer or an interceptor sees it, and no setting limits that. So this class replaces
 * private fields by reflection. {@code BoundedFetchesIT} fails if a new client changes them.
 */
public final class BoundedFetches {
  private BoundedFetches() {}

  /** Call this before the consumer's first poll. */
  public static void install(KafkaConsumer<?, ?> consumer, BatchListener listener) {
    Object delegate = PrivateFields.delegateOf(consumer);
    Object buffer =
        delegate instanceof AsyncKafkaConsumer
            ? get(AsyncKafkaConsumer.class, "fetchBuffer", delegate)
            : get(
                AbstractFetch.class,
                "fetchBuffer",
                get(ClassicKafkaConsumer.class, "fetcher", delegate));
    set(FetchBuffer.class, "completedFetches", buffer, new FetchQueue(listener));
  }

  /** The consumer adds each fetch to this queue before it reads any of its records. */
  private static final class FetchQueue extends ConcurrentLinkedQueue<CompletedFetch> {
    private static final long serialVersionUID = 1;

    private final transient BatchListener listener;

    FetchQueue(BatchListener listener) {
      this.listener = listener;
    }

    @Override
    public boolean addAll(Collection<? extends CompletedFetch> fetches) {
      for (CompletedFetch fetch : fetches) {
        var batches = (Iterator<?>) get(CompletedFetch.class, "batches", fetch);
        if (batches instanceof Batches) {
          discard(fetch);
        } else {
          var partition = (TopicPartition) get(CompletedFetch.class, "partition", fetch);
          set(CompletedFetch.class, "batches", fetch, new Batches(batches, partition, listener));
          add(fetch);
        }
      }
      return true;
    }

    /**
     * The consumer adds a fetch a second time to keep it while its partition is paused. That would
     * hold a whole response in memory for each such partition, so the records are dropped, and are
     * fetched again after the pause.
     */
    private static void discard(CompletedFetch fetch) {
      if (get(CompletedFetch.class, "records", fetch) instanceof CloseableIterator<?> records) {
        records.close();
      }
    }
  }

  private record Batches(Iterator<?> fetched, TopicPartition partition, BatchListener listener)
      implements Iterator<RecordBatch> {
    @Override
    public boolean hasNext() {
      return fetched.hasNext();
    }

    /** Transaction markers, and batches in the formats before Kafka 0.11, are left as they are. */
    @Override
    public RecordBatch next() {
      RecordBatch batch = (RecordBatch) fetched.next();
      Integer count = batch.countOrNull();
      long first = batch.baseOffset();
      boolean isWhole = count == null || count > batch.lastOffset() - first;
      listener.onBatch(partition, first, batch.lastOffset(), isWhole, batch.maxTimestamp());
      return batch instanceof DefaultRecordBatch current && !batch.isControlBatch()
          ? new BoundedBatch(current)
          : batch;
    }
  }
}
