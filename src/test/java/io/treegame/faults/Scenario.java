package io.treegame.faults;

import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.demo.Pace;
import io.treegame.e2e.Job;
import io.treegame.e2e.Pipeline;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A steady flow of keyed queries. A test adds jobs and a fault, then asks for the check. */
final class Scenario implements AutoCloseable {
  private final Pipeline pipeline;
  private final Checker checker = new Checker();
  private final KafkaConsumer<String, String> results;
  private final KafkaProducer<String, String> producer;
  private final FutureTask<Void> flow;
  private final AtomicInteger sent = new AtomicInteger();
  private final AtomicReference<Exception> sendFailure = new AtomicReference<>();
  private volatile int partitions = 4;
  private volatile boolean flowing = true;

  Scenario(Pipeline pipeline) throws Exception {
    this(pipeline, 2_000);
  }

  Scenario(Pipeline pipeline, int perSecond) throws Exception {
    this.pipeline = pipeline.create(partitions);
    results = pipeline.consumer(pipeline.output);
    // With more in flight, a new partition may accept a later batch first and then refuse the rest.
    producer =
        pipeline.producer(
            Map.of(
                "delivery.timeout.ms",
                600_000,
                "max.block.ms",
                600_000,
                "metadata.max.age.ms",
                1000,
                "max.in.flight.requests.per.connection",
                1));
    flow = new FutureTask<>(() -> send(new Pace(perSecond)));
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
    String id = pipeline.group + "-" + instance + "-0";
    var description = pipeline.admin.describeTransactions(List.of(id)).description(id);
    return description.toCompletionStage().toCompletableFuture().join().state()
        == TransactionState.ONGOING;
  }

  boolean noTransactionIsEnding() throws Exception {
    return pipeline.admin.listTransactions().all().get().stream()
        .noneMatch(transaction -> transaction.state().name().startsWith("PREPARE"));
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

  int sent() {
    return sent.get();
  }

  /** Waits until all queries so far, and some after them, have a visible result. */
  void awaitAnswers(Duration limit) {
    int count = sent() + (flowing ? 100 : 0);
    await()
        .atMost(limit)
        .pollInterval(Duration.ofMillis(1))
        .until(
            () -> {
              results
                  .poll(Duration.ofMillis(50))
                  .forEach(result -> checker.result(result.key(), result.value()));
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
    endFlow();
    awaitAnswers();
    // A duplicate could still come from input that is answered but not committed.
    await().ignoreExceptions().until(this::hasCommittedAll);
    Checker fresh = new Checker();
    await()
        .until(
            () ->
                pipeline.hasNothingPending(pipeline.output)
                    && pipeline.hasNothingPending(pipeline.dlq));
    pipeline.read(pipeline.output, result -> fresh.result(result.key(), result.value()));
    pipeline.read(pipeline.dlq, letter -> fresh.deadLetter(letter.value()));
    fresh.assertHoldsFor(sent());
  }

  @Override
  public void close() {
    flowing = false;
    flow.cancel(true);
    results.close();
  }

  private boolean hasCommittedAll() throws Exception {
    var committed =
        pipeline
            .admin
            .listConsumerGroupOffsets(pipeline.group)
            .partitionsToOffsetAndMetadata()
            .get();
    return committed.values().stream().mapToLong(offset -> offset.offset()).sum() == sent();
  }

  private Void send(Pace pace) throws InterruptedException {
    while (flowing) {
      pace.awaitNext();
      int id = sent.get();
      // Order is promised for a key within one input partition, so a key never changes partition.
      int partition = id % partitions;
      var query =
          new ProducerRecord<>(
              pipeline.input, partition, partition + "/" + id % 101, Workload.query(id));
      var unused =
          producer.send(query, (metadata, failure) -> sendFailure.compareAndSet(null, failure));
      sent.incrementAndGet();
    }
    return null;
  }
}
