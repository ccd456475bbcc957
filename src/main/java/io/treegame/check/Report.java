package io.treegame.check;

import io.treegame.check.Finding.Level;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Runs checks within one time limit for them all, and prints a line for each. */
final class Report {
  private final PrintStream out;
  private final long deadline;
  private final List<Level> levels = new ArrayList<>();
  private boolean outOfTime;

  Report(PrintStream out, Duration limit) {
    this.out = out;
    deadline = System.nanoTime() + limit.toNanos();
  }

  /** Runs a check unless an earlier one has used up the time, and returns whether it is ok. */
  boolean add(String subject, Supplier<Finding> check) {
    if (outOfTime) {
      return false;
    }
    Finding late =
        Finding.failure(
            "no answer in time, so the remaining checks are skipped; check the brokers, the"
                + " network and kafka.security.protocol");
    // On a thread of its own, because a login or a DNS lookup can ignore the client's timeouts.
    Finding finding =
        CompletableFuture.supplyAsync(check)
            .completeOnTimeout(late, deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
            .join();
    outOfTime = finding.equals(late);
    levels.add(finding.level());
    out.println(
        Redaction.printable(
            String.format(
                Locale.ROOT, "%-4s  %s: %s", finding.level().label, subject, finding.text())));
    return finding.level() == Level.OK;
  }

  boolean isOutOfTime() {
    return outOfTime;
  }

  /** Prints the totals, and returns whether no check has failed. */
  boolean finish() {
    int failures = Collections.frequency(levels, Level.FAILURE);
    int warnings = Collections.frequency(levels, Level.WARNING);
    out.println();
    out.println(
        levels.size() + " checked, " + failures + " failed, " + warnings + " with a warning");
    return failures == 0;
  }
}
