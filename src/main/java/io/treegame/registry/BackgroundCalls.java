package io.treegame.registry;

import io.micrometer.core.instrument.Clock;
import io.treegame.kafka.KafkaFailure;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Calls the registry on other threads, so that a call that is slow or fails holds up only those who
 * need its answer. A call is repeated for as long as someone comes back for that answer.
 */
final class BackgroundCalls {
  private static final Logger LOG = LoggerFactory.getLogger(BackgroundCalls.class);
  private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);

  /**
   * A call is forgotten if nobody has asked for its answer for this long, as happens when the
   * partition that needed it has moved to another process.
   */
  private static final Duration ABANDONED = Duration.ofSeconds(30);

  // How long the registry may refuse the login before the job ends. The first limit applies to a
  // login that has never worked, which is most likely wrong.
  private static final Duration REFUSAL_LIMIT_AT_FIRST = Duration.ofSeconds(5);
  private static final Duration REFUSAL_LIMIT = Duration.ofMinutes(1);

  /**
   * Something that is needed from the registry.
   *
   * @param name identifies the need, and stands for it in messages
   * @param earliest gives the time before which no call may start
   * @param request makes one call, and stores the answer where {@code isMet} finds it
   */
  record Need(String name, BooleanSupplier isMet, LongSupplier earliest, Runnable request) {}

  private static final class Call {
    Need need;
    long dueAt;
    long wantedAt;
    boolean isRunning;
    @Nullable String failure;
    @Nullable Long refusedSince;

    Call(Need need) {
      this.need = need;
      dueAt = need.earliest().getAsLong();
    }
  }

  private final Executor threads;
  private final Clock clock;
  private final Map<String, Call> calls = new LinkedHashMap<>();
  private boolean loginHasWorked;
  private @Nullable RuntimeException fatal;

  BackgroundCalls(Executor threads, Clock clock) {
    this.threads = threads;
    this.clock = clock;
  }

  /**
   * Starts the calls that are due for this need, and returns whether it is met within the time. It
   * returns at once if the last call failed, or if the next is not due within the time.
   *
   * @throws KafkaFailure if the registry refuses the login for good, or the result schema
   */
  synchronized boolean await(Need need, Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    while (fatal == null) {
      if (need.isMet().getAsBoolean()) {
        return true;
      }
      Call call = calls.computeIfAbsent(need.name(), any -> new Call(need));
      call.need = need;
      call.wantedAt = clock.monotonicTime();
      long untilDue = call.dueAt - call.wantedAt;
      long left = deadline - System.nanoTime();
      if (!call.isRunning && untilDue <= 0) {
        call.isRunning = true;
        threads.execute(() -> run(need, call));
      } else if (left <= 0 || untilDue > left || call.failure != null) {
        return false;
      } else {
        waitFor(call.isRunning ? left : untilDue);
      }
    }
    throw fatal;
  }

  /** Returns why a call that is still wanted fails, if one does. */
  synchronized Optional<String> failure() {
    calls.values().removeIf(call -> !call.isRunning && hasPassed(ABANDONED, call.wantedAt));
    // The answer may have come another way, and then nobody repeats the call that failed.
    for (Call call : List.copyOf(calls.values())) {
      if (!call.isRunning && call.need.isMet().getAsBoolean()) {
        onAnswered(call);
      }
    }
    return firstFailure();
  }

  private Optional<String> firstFailure() {
    return calls.values().stream().map(call -> call.failure).filter(Objects::nonNull).findFirst();
  }

  private void run(Need need, Call call) {
    RuntimeException failure = null;
    try {
      need.request().run();
    } catch (RuntimeException thrown) {
      failure = thrown;
    } catch (Error broken) {
      // Nobody watches this thread, so the job would otherwise wait for ever.
      failure =
          new KafkaFailure(KafkaFailure.describe(broken) + " (needed for " + need.name() + ")");
    }
    onEnd(need, call, failure);
  }

  private synchronized void onEnd(Need need, Call call, @Nullable RuntimeException failure) {
    call.isRunning = false;
    notifyAll();
    if (failure instanceof RegistryUnavailableException outage) {
      onOutage(call, outage.getMessage() + " (needed for " + need.name() + ")", outage.isRefusal);
    } else if (failure != null) {
      fatal = failure;
    } else {
      loginHasWorked = true;
      onAnswered(call);
    }
  }

  private void onAnswered(Call call) {
    calls.remove(call.need.name());
    if (call.failure != null && firstFailure().isEmpty()) {
      LOG.info("the schema registry answers now");
    }
  }

  private void onOutage(Call call, String cause, boolean isRefusal) {
    if (call.failure == null) {
      LOG.warn("waiting: {}", cause);
    }
    long now = clock.monotonicTime();
    call.failure = cause;
    call.dueAt = now + RETRY_PAUSE.toNanos();
    call.refusedSince = isRefusal ? Objects.requireNonNullElse(call.refusedSince, now) : null;
    Duration limit = loginHasWorked ? REFUSAL_LIMIT : REFUSAL_LIMIT_AT_FIRST;
    if (call.refusedSince != null && hasPassed(limit, call.refusedSince)) {
      fatal = new KafkaFailure(cause);
    }
  }

  private void waitFor(long nanos) {
    try {
      TimeUnit.NANOSECONDS.timedWait(this, nanos);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new KafkaFailure("interrupted while waiting for the schema registry");
    }
  }

  private boolean hasPassed(Duration duration, long since) {
    return clock.monotonicTime() - since > duration.toNanos();
  }
}
