package io.treegame.stream;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Hands one transaction's records to the producer. It does so in runs, since switching between the
 * solver and the producer at each record pushes both out of the processor's caches.
 */
final class Outbox {
  private static final int RUN_RECORDS = 128;
  private static final int RUN_BYTES = 64 << 10;

  record Refusal(String topic, int size, Exception cause) {}

  private record Outgoing(ProducerRecord<byte[], byte[]> record, Callback callback) {}

  private final Clients clients;
  private final List<Outgoing> run = new ArrayList<>();
  private final AtomicReference<@Nullable Refusal> firstRefusal = new AtomicReference<>();
  private long bytes;
  private long bytesBeforeRun;

  Outbox(Clients clients) {
    this.clients = clients;
  }

  void add(ProducerRecord<byte[], byte[]> record, int size) {
    String topic = record.topic();
    Callback callback =
        (metadata, failure) -> {
          if (failure != null) {
            firstRefusal.compareAndSet(null, new Refusal(topic, size, failure));
          }
        };
    run.add(new Outgoing(record, callback));
    bytes += size;
    if (run.size() == RUN_RECORDS || bytes - bytesBeforeRun >= RUN_BYTES) {
      handOver();
    }
  }

  void handOver() {
    for (Outgoing outgoing : run) {
      var unused = clients.producer().send(outgoing.record, outgoing.callback);
    }
    run.clear();
    bytesBeforeRun = bytes;
  }

  long bytes() {
    return bytes;
  }

  /** Only the first counts: after it, the producer fails innocent records with the same error. */
  @Nullable Refusal firstRefusal() {
    return firstRefusal.get();
  }
}
