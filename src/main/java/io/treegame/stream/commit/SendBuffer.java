package io.treegame.stream.commit;

import io.treegame.stream.process.FailedSend;
import io.treegame.stream.process.OutputRecord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Collects one transaction's records, and passes them to the producer in small batches. Sending
 * each result at once would switch between the solver and the producer at every record, and push
 * both out of the CPU's caches. Batching takes 11% off the worker's time at 11 nodes, in a one-off
 * comparison run alternately on the benchmark's queries.
 *
 * <p>A tracer, such as OpenTelemetry's agent, puts a record in the trace of the query that is being
 * processed when the record is sent. So under a tracer no record may wait; {@code TracingIT} checks
 * that. To detect one, the first record of each transaction is sent at once: a tracer writes to its
 * headers.
 *
 * <p>There is one exception. A send blocks while the previous transaction's markers are being
 * checked. So if earlier transactions have shown no tracer, the first record waits in the buffer
 * until that check has ended.
 */
final class SendBuffer {
  /** Whether a worker's transactions so far have detected a tracer. */
  enum Tracer {
    UNKNOWN,
    NOT_SEEN,
    SEEN
  }

  private static final int BATCH_RECORDS = 128;
  private static final int BATCH_BYTES = 64 << 10;

  private final Committer committer;
  private final List<OutputRecord> batch = new ArrayList<>();
  private final AtomicReference<@Nullable FailedSend> firstFailure = new AtomicReference<>();
  private boolean isFirst = true;
  private Tracer tracer;
  private long bytes;
  private long flushedBytes;

  SendBuffer(Committer committer, Tracer tracer) {
    this.tracer = tracer;
    this.committer = committer;
  }

  void add(OutputRecord output) {
    batch.add(output);
    bytes += output.size();
    boolean probes = isFirst && (tracer == Tracer.UNKNOWN || committer.tryConfirmLastEnd());
    if (probes
        || tracer == Tracer.SEEN
        || batch.size() == BATCH_RECORDS
        || bytes - flushedBytes >= BATCH_BYTES) {
      flush();
    }
  }

  /** Passes the waiting records to the producer, without waiting for the broker. */
  void flush() {
    for (OutputRecord output : batch) {
      // The callback must not refer to the record, or it would keep its bytes in memory.
      String topic = output.record().topic();
      int size = output.size();
      boolean hasKey = output.hasKey();
      Header[] before = isFirst ? output.record().headers().toArray() : null;
      committer.send(
          output.record(),
          (metadata, failure) -> {
            // A record that only shared a batch with a refused one gets a plain KafkaException.
            if (failure != null && failure.getClass() != KafkaException.class) {
              firstFailure.compareAndSet(null, new FailedSend(topic, size, hasKey, failure));
            }
          });
      if (before != null) {
        isFirst = false;
        boolean isUntouched = Arrays.equals(before, output.record().headers().toArray());
        tracer = isUntouched && tracer != Tracer.SEEN ? Tracer.NOT_SEEN : Tracer.SEEN;
      }
      // Without a broker each further send would block for max.block.ms, and then fail too.
      FailedSend failed = firstFailure.get();
      if (failed != null) {
        throw new KafkaException(failed.cause());
      }
    }
    batch.clear();
    flushedBytes = bytes;
  }

  Tracer tracer() {
    return tracer;
  }

  /** Returns the size of all records that were added. */
  long bytes() {
    return bytes;
  }

  /** Only the first failure tells the cause: the producer then fails all other records alike. */
  Optional<FailedSend> firstFailure() {
    return Optional.ofNullable(firstFailure.get());
  }
}
