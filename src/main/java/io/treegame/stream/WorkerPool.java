package io.treegame.stream;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.treegame.kafka.FetchSize;
import io.treegame.kafka.KafkaClientFactory;
import io.treegame.kafka.KafkaFailure;
import io.treegame.stream.worker.Worker;
import io.treegame.stream.worker.WorkerContext;
import io.treegame.stream.worker.WorkerStatus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The worker threads of one process. When one dies, all stop. */
final class WorkerPool {
  private static final Logger LOG = LoggerFactory.getLogger(WorkerPool.class);
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(10);

  private final List<WorkerStatus> statuses = new CopyOnWriteArrayList<>();
  private final List<Thread> threads = new ArrayList<>();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  private final WorkerContext context;
  private final MeterRegistry registry;

  private final Runnable onDeath;
  private volatile OptionalLong stoppedAt = OptionalLong.empty();
  private long idleAtLastCheck;

  WorkerPool(WorkerContext context, MeterRegistry registry, Runnable onDeath) {
    this.onDeath = onDeath;
    this.context = context;
    this.registry = registry;
    Gauge.builder("treegame.idle.workers", this::countIdle)
        .description("Workers that are in the group, but have no partition")
        .register(registry);
  }

  boolean isStarted() {
    return !threads.isEmpty();
  }

  /** Starts the workers. The number of brokers that lead the input sets the size of a fetch. */
  void start(int inputBrokers) {
    int fetchBytes =
        FetchSize.bytes(
            Runtime.getRuntime().maxMemory(), context.settings().workers(), inputBrokers);
    for (int number = 0; number < context.settings().workers(); number++) {
      String name = "worker-" + number;
      WorkerStatus status = new WorkerStatus(name, context.clock());
      var clients =
          new KafkaClientFactory(context.kafka(), context.settings(), number, fetchBytes, registry);
      Thread thread = new Thread(new Worker(context, clients, status), name);
      thread.setDaemon(true);
      thread.setUncaughtExceptionHandler(
          (dying, cause) -> {
            failure.compareAndSet(null, cause);
            stop();
            onDeath.run();
          });
      statuses.add(status);
      threads.add(thread);
      thread.start();
    }
  }

  synchronized void stop() {
    if (stoppedAt.isEmpty()) {
      stoppedAt = OptionalLong.of(context.clock().monotonicTime());
    }
    context.stop().raise();
  }

  List<TopicPartition> partitions() {
    return statuses.stream().flatMap(status -> status.partitions().stream()).distinct().toList();
  }

  /** Warns whenever more workers are idle than at the last call. */
  void warnOfIdleOnes() {
    long idle = countIdle();
    if (idle > idleAtLastCheck) {
      LOG.warn(
          "{} of {} worker(s) here have no partition, because the group has more workers than {}"
              + " has partitions. They only stand by; to use them, add partitions",
          idle,
          statuses.size(),
          context.settings().topics().input());
    }
    idleAtLastCheck = idle;
  }

  private long countIdle() {
    return statuses.stream().filter(WorkerStatus::isIdle).count();
  }

  Optional<String> firstProblem(Function<WorkerStatus, Optional<String>> probe) {
    return statuses.stream().flatMap(status -> probe.apply(status).stream()).findFirst();
  }

  /**
   * Waits for the workers after {@link #stop}. The timeout counts from that call, so that the
   * process exits in time even if a cluster check has held the caller up since. A worker that is
   * left behind loses nothing: as after a crash, its transaction is aborted.
   */
  void join() throws InterruptedException {
    long deadline = stoppedAt.orElseThrow() + STOP_TIMEOUT.toNanos();
    for (Thread thread : threads) {
      TimeUnit.NANOSECONDS.timedJoin(thread, deadline - context.clock().monotonicTime());
    }
  }

  void throwIfOneDied() {
    Throwable cause = failure.get();
    if (cause instanceof KafkaFailure explained) {
      throw explained;
    }
    if (cause != null) {
      throw new IllegalStateException("a worker died", cause);
    }
  }
}
