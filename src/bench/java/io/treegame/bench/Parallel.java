package io.treegame.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/** Runs numbered tasks on several threads. */
final class Parallel {
  interface Task {
    void run(int number) throws Exception;
  }

  private Parallel() {}

  /** Runs the tasks 0 to count - 1 to their ends, and then throws if one has failed. */
  static void run(int count, int threads, Task task) throws Exception {
    List<Callable<Void>> calls = new ArrayList<>();
    for (int number : IntStream.range(0, count).toArray()) {
      calls.add(
          () -> {
            task.run(number);
            return null;
          });
    }
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      for (var call : pool.invokeAll(calls)) {
        call.get();
      }
    } finally {
      pool.shutdown();
    }
  }
}
