package io.treegame.stream;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The worker threads of one process. When one dies, all stop. */
final class Workers {
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(10);

  private final List<WorkerStatus> statuses = new CopyOnWriteArrayList<>();
  private final List<Thread> threads = new ArrayList<>();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  void start(StreamSettings settings, Metrics metrics, StopSignal stop) {
    for (int number = 0; number < settings.workers(); number++) {
      String name = "worker-" + number;
      WorkerStatus status = new WorkerStatus(name, System::nanoTime);
      Thread thread = new Thread(new Worker(settings, number, metrics, status, stop), name);
      thread.setDaemon(true);
      thread.setUncaughtExceptionHandler(
          (dying, cause) -> {
            status.died();
            failure.compareAndSet(null, cause);
            stop.raise();
          });
      statuses.add(status);
      threads.add(thread);
      thread.start();
    }
  }

  List<TopicPartition> partitions() {
    return statuses.stream().flatMap(status -> status.partitions().stream()).distinct().toList();
  }

  Optional<String> firstProblem(Function<WorkerStatus, Optional<String>> probe) {
    return statuses.stream().flatMap(status -> probe.apply(status).stream()).findFirst();
  }

  /** Waits for stopping workers. One that takes too long is left, which is as safe as a crash. */
  void join() throws InterruptedException {
    long deadline = System.nanoTime() + STOP_TIMEOUT.toNanos();
    for (Thread thread : threads) {
      thread.join(Math.max(1, (deadline - System.nanoTime()) / 1_000_000));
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
