package io.treegame.faults;

import static io.treegame.e2e.Pipeline.headers;
import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.Job;
import io.treegame.e2e.Pipeline;
import io.treegame.e2e.Program;
import io.treegame.generate.Pace;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * A steady flow of keyed queries and batches, in several {@link Forms}. A test adds jobs and a
 * fault, then asks for the check.
 */
final class Scenario implements AutoCloseable {
  private final Pipeline pipeline;
  private final Map<Integer, String> badBatchSources = new ConcurrentHashMap<>();
  private final Checker checker = new Checker(false, badBatchSources::get);
  private final KafkaConsumer<String, String> results;
  private final KafkaProducer<String, byte[]> producer;
  private final Forms forms = new Forms();
  private final FutureTask<Void> flow;
  private final AtomicInteger sent = new AtomicInteger();
  private final AtomicReference<Exception> sendFailure = new AtomicReference<>();
  private final List<String> oversized = new ArrayList<>();
  private volatile Pace pace;
  private volatile int partitions = 4;
  private volatile boolean flowing = true;

  Scenario(Pipeline pipeline) throws Exception {
    this(pipeline, 2_000);
  }

  Scenario(Pipeline pipeline, int perSecond) throws Exception {
    this.pipeline = pipeline.create(partitions);
    pipeline.giveEveryJob("--set=schema.registry.url=" + forms.registry.url());
    results = pipeline.consumer(pipeline.output);
    // With more in flight, a new partition may accept a later batch first and then refuse the rest.
    producer =
        pipeline.producer(
            new ByteArraySerializer(),
            Map.of(
                "delivery.timeout.ms",
                600_000,
                "max.block.ms",
                600_000,
                "metadata.max.age.ms",
                1000,
                "max.in.flight.requests.per.connection",
                1));
    pace = new Pace(perSecond);
    flow = new FutureTask<>(this::send);
    new Thread(flow, "flow").start();
  }

  /** Starts a job with the default settings, and waits until it has committed work. */
  Job startWorking(String instance, String... arguments) throws Exception {
    Job job = start(instance, arguments);
    awaitWorkFrom(job);
    return job;
  }

  Job start(String instance, String... arguments) throws Exception {
    String[] all = Arrays.copyOf(arguments, arguments.length + 1);
    all[arguments.length] = "--set=instance.id=" + instance;
    return pipeline.start(all);
  }

  void awaitWorkFrom(Job job) throws Exception {
    double before = job.sum("treegame_queries_total");
    await().until(() -> job.sum("treegame_queries_total") > before);
  }

  /** Leaves the job stopped by SIGSTOP at a moment when the broker has its transaction open. */
  void freezeInMidTransaction(Job job, String instance) throws Exception {
    job.signal("STOP");
    await()
        .until(
            () -> {
              job.signal("CONT");
              await().pollInterval(Duration.ofMillis(1)).until(() -> hasOpenTransaction(instance));
              job.signal("STOP");
              // A commit that was already on its way would end it.
              return IntStream.range(0, 20).allMatch(look -> hasOpenTransaction(instance));
            });
  }

  boolean hasOpenTransaction(String instance) {
    return transaction(instance).state() == TransactionState.ONGOING;
  }

  /** Returns the latest transaction of the process's first worker. */
  TransactionDescription transaction(String instance) {
    String id = pipeline.group + "-" + instance + "-0";
    var description = pipeline.admin.describeTransactions(List.of(id)).description(id);
    return description.toCompletionStage().toCompletableFuture().join();
  }

  /** Returns as soon as the broker has decided on a commit, but not yet written all its markers. */
  void awaitMidCommit() {
    var committing =
        new ListTransactionsOptions().filterStates(List.of(TransactionState.PREPARE_COMMIT));
    await()
        .pollInterval(Duration.ofMillis(1))
        .ignoreExceptions()
        .until(() -> !pipeline.admin.listTransactions(committing).all().get().isEmpty());
  }

  void setRate(int perSecond) {
    pace = new Pace(perSecond);
  }

  /** Sends a record that is small on the broker, but decompresses to more than a job's heap. */
  void sendOversized() throws Exception {
    int room = 400 << 20;
    try (var compressing =
        new KafkaProducer<>(
            Map.of(
                "bootstrap.servers",
                pipeline.broker,
                "compression.type",
                "zstd",
                "max.request.size",
                room,
                "buffer.memory",
                room),
            new StringSerializer(),
            new StringSerializer())) {
      var record =
          new ProducerRecord<>(
              pipeline.input, oversized.size() % partitions, "oversized", "?".repeat(300 << 20));
      var stored = compressing.send(record).get();
      oversized.add(stored.partition() + "@" + stored.offset());
    }
  }

  int addPartitions(int more) throws Exception {
    int total = partitions + more;
    pipeline
        .admin
        .createPartitions(Map.of(pipeline.input, NewPartitions.increaseTo(total)))
        .all()
        .get();
    partitions = total;
    return total;
  }

  /** Returns the number of records so far. A batch is one record. */
  int sent() {
    return sent.get();
  }

  /** Waits until all records so far, and some after them, have a visible result. */
  void awaitAnswers(Duration limit) {
    int count = sent() + (flowing ? 100 : 0);
    await()
        .atMost(limit)
        .pollInterval(Duration.ofMillis(1))
        .until(
            () -> {
              results
                  .poll(Duration.ofMillis(50))
                  .forEach(result -> checker.result(result.key(), result.value(), headers(result)));
              return checker.hasResultsUpTo(count);
            });
  }

  void awaitAnswers() {
    awaitAnswers(Duration.ofMinutes(2));
  }

  void endFlow() throws Exception {
    flowing = false;
    flow.get();
    producer.flush();
    assertThat(sendFailure.get()).isNull();
  }

  /** Ends the flow, lets the group commit all of it, and checks the topics from their start. */
  void assertExactlyOnce() throws Exception {
    assertHolds(new Checker(false, badBatchSources::get));
  }

  /** Call this after the independent check, which has found one result for each record. */
  void assertAuditAgrees() throws Exception {
    int records = sent() + oversized.size();
    List<String> audit =
        List.of(
            Program.LAUNCHER,
            "audit",
            "--bootstrap-server=" + pipeline.broker,
            "--group=" + pipeline.group,
            "--input-topic=" + pipeline.input,
            "--output-topic=" + pipeline.output);
    try (Program program = new Program(Map.of("JAVA_OPTS", "-Xmx128m"), audit)) {
      assertThat(program.assertExit(0).out())
          .isEqualTo(
              "{\"records\":%d,\"answered\":%d,\"waiting\":0,\"missing\":0,\"repeated\":0,\"unknown\":0}\n"
                  .formatted(records, records));
    }
  }

  void assertNothingLost() throws Exception {
    assertHolds(new Checker(true, badBatchSources::get));
  }

  private void assertHolds(Checker fresh) throws Exception {
    endFlow();
    // Once all input is committed, a missing result is lost and no duplicate can still come.
    await().ignoreExceptions().until(this::hasCommittedAll);

    await()
        .until(
            () ->
                pipeline.hasNothingPending(pipeline.output)
                    && pipeline.hasNothingPending(pipeline.dlq));
    pipeline.read(
        pipeline.output, result -> fresh.result(result.key(), result.value(), headers(result)));
    pipeline.read(pipeline.dlq, letter -> fresh.deadLetter(letter.value(), headers(letter)));
    fresh.assertHoldsFor(sent(), oversized);
  }

  @Override
  public void close() {
    flowing = false;
    flow.cancel(true);
    results.close();
    forms.close();
  }

  private boolean hasCommittedAll() throws Exception {
    var committed = pipeline.committedOffsets();
    return committed.values().stream().mapToLong(offset -> offset.offset()).sum()
        == sent() + oversized.size();
  }

  private Void send() throws InterruptedException, IOException {
    while (flowing) {
      pace.awaitNext();
      int id = sent.get();
      // Order is promised for a key within one input partition, so a key never changes partition.
      int partition = id % partitions;
      var query =
          new ProducerRecord<>(
              pipeline.input, partition, partition + "/" + id % 101, forms.valueOf(id));
      var unused = producer.send(query, (stored, failure) -> acknowledged(id, stored, failure));
      sent.incrementAndGet();
    }
    return null;
  }

  private void acknowledged(int id, RecordMetadata stored, Exception failure) {
    if (failure != null) {
      sendFailure.compareAndSet(null, failure);
    } else if (Workload.isBatch(id) && Workload.isBad(id)) {
      badBatchSources.put(id, stored.topic() + "-" + stored.partition() + "@" + stored.offset());
    }
  }
}
