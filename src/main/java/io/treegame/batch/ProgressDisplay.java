package io.treegame.batch;

import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Consumer;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * Shows progress on standard error, as a bar or as lines of a log, and keeps it apart from other
 * messages. Both start after a delay, so short jobs show nothing.
 */
public final class ProgressDisplay {
  private static final Duration LOG_INTERVAL = Duration.ofSeconds(10);
  private static final int BAR_DELAY_MS = 1000;
  private static final int REFRESH_MS = 200;
  private static final int WIDTH = 78;

  private final Timer timer = new Timer("progress", true);
  private final String task;
  private final Consumer<String> messages;
  private @Nullable ProgressBar bar;
  private @Nullable Progress shown;

  public ProgressDisplay(String task, Consumer<String> messages) {
    this.task = task;
    this.messages = messages;
  }

  public void startBar(Progress progress) {
    repeat(progress, BAR_DELAY_MS, REFRESH_MS, () -> drawBar(progress));
  }

  public void startLog(Progress progress) {
    startLog(progress, LOG_INTERVAL);
  }

  void startLog(Progress progress, Duration interval) {
    long start = System.nanoTime();
    Runnable log = () -> tell(task + ": " + progress.line((System.nanoTime() - start) / 1e9));
    repeat(progress, interval.toMillis(), interval.toMillis(), log);
  }

  /** Shows a message. The next refresh draws the bar below it. */
  public synchronized void tell(String message) {
    if (bar != null) {
      System.err.print("\r" + " ".repeat(WIDTH) + "\r");
    }
    messages.accept(message);
  }

  public synchronized void end() {
    timer.cancel();
    if (bar != null && shown != null) {
      bar.stepTo(shown.bytesDone()).close();
    }
    bar = null;
    shown = null;
  }

  private synchronized void repeat(Progress progress, long delayMs, long periodMs, Runnable show) {
    shown = progress;
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            synchronized (ProgressDisplay.this) {
              if (shown != null) {
                show.run();
              }
            }
          }
        },
        delayMs,
        periodMs);
  }

  private synchronized void drawBar(Progress progress) {
    if (bar == null) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(task)
              .setInitialMax(progress.totalBytes())
              .setUnit(" MB", 1_000_000)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(REFRESH_MS)
              .setConsumer(new ConsoleProgressBarConsumer(System.err, WIDTH))
              .build();
    }
    bar.stepTo(progress.bytesDone());
  }
}
