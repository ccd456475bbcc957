package io.treegame.batch;

import java.util.Timer;
import java.util.TimerTask;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error. It appears after one second, so short jobs show none. */
public final class ProgressDisplay {
  private static final int DELAY_MS = 1000;
  private static final int REFRESH_MS = 200;
  private static final int WIDTH = 78;

  private final Timer timer = new Timer("progress", true);
  private final String task;
  private final Inputs inputs;
  private @Nullable ProgressBar bar;
  private boolean ended;

  public ProgressDisplay(String task, Inputs inputs) {
    this.task = task;
    this.inputs = inputs;
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            refresh();
          }
        },
        DELAY_MS,
        REFRESH_MS);
  }

  /** Clears the bar's line for a message. The next refresh draws the bar below the message. */
  public synchronized void makeRoom() {
    if (bar != null && !ended) {
      System.err.print("\r" + " ".repeat(WIDTH) + "\r");
    }
  }

  public synchronized void end() {
    ended = true;
    timer.cancel();
    if (bar != null) {
      bar.stepTo(inputs.bytesRead()).close();
    }
  }

  private synchronized void refresh() {
    if (ended) {
      return;
    }
    if (bar == null) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(task)
              .setInitialMax(inputs.totalBytes())
              .setUnit(" MB", 1_000_000)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(REFRESH_MS)
              .setConsumer(new ConsoleProgressBarConsumer(System.err, WIDTH))
              .build();
    }
    bar.stepTo(inputs.bytesRead());
  }
}
