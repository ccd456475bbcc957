package io.treegame.batch;

import java.util.Timer;
import java.util.TimerTask;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error, which appears only once a run has proved long. */
public final class ProgressDisplay {
  private static final int DELAY_MS = 1000;
  private static final int REFRESH_MS = 200;

  private final Timer timer = new Timer("progress", true);
  private final Inputs inputs;
  private @Nullable ProgressBar bar;
  private boolean ended;

  public ProgressDisplay(Inputs inputs) {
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
              .setTaskName("solving")
              .setInitialMax(inputs.totalBytes())
              .setUnit(" MB", 1_000_000)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(REFRESH_MS)
              .setConsumer(new ConsoleProgressBarConsumer(System.err, 78))
              .build();
    }
    bar.stepTo(inputs.bytesRead());
  }
}
