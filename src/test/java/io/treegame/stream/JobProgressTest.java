package io.treegame.stream;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.util.List;
import org.junit.jupiter.api.Test;

class JobProgressTest {
  private static final JobProgress EARLIER = new JobProgress(0, 5, 1, 100, 0);
  private static final long LATER = 10_000_000_000L;

  @Test
  void anIdleJobIsQuiet() {
    assertThat(logged(new JobProgress(LATER, 5, 1, 100, 0))).isEmpty();
  }

  @Test
  void aJobThatIsStuckBehindIsNot() {
    assertThat(logged(new JobProgress(LATER, 5, 1, 100, 7)))
        .extracting(ILoggingEvent::getFormattedMessage)
        .containsExactly("0 queries/s, 0.0 MB/s, 0 rejected, lag 7");
  }

  @Test
  void theFiguresAreFields() {
    assertThat(logged(new JobProgress(LATER, 30, 3, 600, 0)).get(0).getKeyValuePairs())
        .extracting(pair -> pair.key + "=" + pair.value)
        .containsExactly(
            "queries=25", "queriesPerSecond=2.5", "bytesPerSecond=50.0", "rejected=2", "lag=0");
  }

  private static List<ILoggingEvent> logged(JobProgress now) {
    var lines = new ListAppender<ILoggingEvent>();
    lines.start();
    var log = new LoggerContext().getLogger("test");
    log.addAppender(lines);
    now.logSince(EARLIER, log);
    return lines.list;
  }
}
