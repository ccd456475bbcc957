package io.treegame.bench;

import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;

/** An input topic that is full of queries, and the check of the results that a program gives. */
final class Backlog {
  /** For all replicas of the backlog and of its results together. */
  private static final long MAX_BYTES = 4_500_000_000L;

  /** The keys, the headers and the framing of a record and its result. */
  private static final int RECORD_BYTES = 110;

  /** The warm-up and the window each run on to the next commit. */
  private static final double SPARE_SECONDS = 2;

  private static final int THREADS = Runtime.getRuntime().availableProcessors();

  final String topic;
  private final Arena arena;
  private final Records values;

  /** For each record, the partition of its key. Its result has that key, and so that partition. */
  private final byte[] partitions;

  /** Loads a new topic with enough records for one warm-up and one window. */
  Backlog(Arena arena, Case.Input input, Records values) throws Exception {
    this(
        arena,
        input,
        values,
        (int)
            ((Bench.WARM_UP_SECONDS + Bench.WINDOW_SECONDS + SPARE_SECONDS)
                * input.expectedRate()
                / input.perRecord()));
  }

  /** Loads a new topic with the values of the records 0, 1, 2 and so on. */
  Backlog(Arena arena, Case.Input input, Records values, int wanted) throws Exception {
    this.arena = arena;
    this.values = values;
    int bytesEach = values.value(wanted).length;
    int onDisk =
        input.brokers()
            * (bytesEach + input.perRecord() * input.format().resultBytes + RECORD_BYTES);
    partitions = new byte[(int) Math.min(wanted, MAX_BYTES / onDisk)];
    long began = System.nanoTime();
    for (int record = 0; record < partitions.length; record++) {
      partitions[record] =
          (byte) BuiltInPartitioner.partitionForKey(Queries.key(record), Arena.PARTITIONS);
    }
    topic = arena.newTopic();
    Parallel.run(Arena.PARTITIONS, THREADS, this::load);
    long sent = System.nanoTime();
    // Flush the backlog to disk now, or the background writes would slow the first program.
    new ProcessBuilder("sync").start().waitFor();
    System.out.printf(
        Locale.ROOT,
        "loaded %,d records of %,d nodes (%s, %.1f GB) in %.1f s, flushed in %.1f s%n",
        records(),
        input.nodes(),
        input.format().label,
        1e-9 * records() * bytesEach,
        (sent - began) / 1e9,
        (System.nanoTime() - sent) / 1e9);
  }

  int records() {
    return partitions.length;
  }

  /**
   * Checks that each record below the committed offsets has exactly one result, in order, and that
   * it is correct.
   */
  void check(Contender contender, String output, long[] committed) throws Exception {
    Parallel.run(
        Arena.PARTITIONS,
        THREADS,
        partition -> check(contender, output, partition, committed[partition]));
  }

  private void load(int partition) throws Exception {
    try (var producer = arena.producer(0, 50)) {
      int record = next(partition, -1);
      // A new partition could accept a later batch before the first, and then refuse the rest.
      RecordMetadata first = producer.send(record(partition, record)).get();
      Future<RecordMetadata> last = CompletableFuture.completedFuture(first);
      long sent = 1;
      for (; (record = next(partition, record)) < records(); sent++) {
        last = producer.send(record(partition, record));
      }
      if (last.get().offset() != sent - 1) {
        throw new IllegalStateException("the broker did not store the whole backlog");
      }
    }
  }

  private ProducerRecord<byte[], byte[]> record(int partition, int record) {
    return new ProducerRecord<>(topic, partition, Queries.key(record), values.value(record));
  }

  private void check(Contender contender, String output, int partition, long counted) {
    var consumer = arena.consumer(0, output, IntStream.of(partition));
    try {
      int record = -1;
      for (long read = 0; read < counted; ) {
        var results = consumer.poll(Duration.ofSeconds(30));
        if (results.nextOffsets().isEmpty()) {
          throw new IllegalStateException(
              contender.label + " lost " + (counted - read) + " results");
        }
        for (var result : results) {
          record = next(partition, record);
          int answered = Queries.id(result.key());
          if (answered != record) {
            throw new IllegalStateException(
                contender.label + " answered " + answered + " in place of " + record);
          }
          if (contender != Contender.CEILING) {
            values.requireResult(record, result.value());
          }
          read++;
        }
      }
    } finally {
      // A clean close would wait for the broker to answer the last fetch.
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  /** Returns the partition's first record after this one, or the number of records at its end. */
  private int next(int partition, int record) {
    int next = record + 1;
    while (next < partitions.length && partitions[next] != partition) {
      next++;
    }
    return next;
  }
}
