package io.treegame.stream;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.slf4j.Logger;

class JobProgressTest {
  private static final JobProgress EARLIER = new JobProgress(0, 5, 1, 100, OptionalLong.of(0), 0);
  private static final long LATER = 10_000_000_000L;

  @Test
  void anIdleJobIsQuiet() {
    assertThat(logged(new JobProgress(LATER, 5, 1, 100, OptionalLong.of(0), 0))).isEmpty();
  }

  @Test
  void aJobThatIsStuckBehindIsNot() {
    assertThat(logged(new JobProgress(LATER, 5, 1, 100, OptionalLong.of(7), 0)))
        .extracting(ILoggingEvent::getFormattedMessage)
        .containsExactly("0 queries/s, 0.0 MB/s, 0 rejected, lag 7");
  }

  @Test
  void aLagThatIsKnownOnlyInPartIsUnknown() {
    Lag lag = new Lag(2, Map.of(new TopicPartition("in", 0), 0L));
    ILoggingEvent line = logged(new JobProgress(LATER, 15, 1, 100, lag.total(), 0)).get(0);
    assertThat(line.getFormattedMessage()).endsWith("lag unknown");
    assertThat(line.getKeyValuePairs()).anyMatch(it -> it.key.equals("lag") && it.value == null);
  }

  @Test
  void theFiguresAreFields() {
    assertThat(
            logged(new JobProgress(LATER, 30, 3, 600, OptionalLong.of(0), 0))
                .get(0)
                .getKeyValuePairs())
        .extracting(pair -> pair.key + "=" + pair.value)
        .containsExactly(
            "queries=25", "queriesPerSecond=2.5", "bytesPerSecond=50.0", "rejected=2", "lag=0");
  }

  @Test
  void undeliveredRepliesAreNamedOnlyIfThereAreAny() {
    var some = new JobProgress(LATER, 5, 1, 100, OptionalLong.of(0), 1_200);
    assertThat(logged(some))
        .extracting(ILoggingEvent::getFormattedMessage)
        .containsExactly("0 queries/s, 0.0 MB/s, 0 rejected, lag 0, 1,200 replies not delivered");
    assertThat(loggedBy(some::logTotals))
        .extracting(ILoggingEvent::getFormattedMessage)
        .containsExactly("stopped after 5 queries, 1 rejected, 1,200 replies not delivered");
    assertThat(loggedBy(EARLIER::logTotals))
        .extracting(ILoggingEvent::getFormattedMessage)
        .containsExactly("stopped after 5 queries, 1 rejected");
  }

  private static List<ILoggingEvent> logged(JobProgress now) {
    return loggedBy(log -> now.logSince(EARLIER, log));
  }

  private static List<ILoggingEvent> loggedBy(Consumer<Logger> task) {
    var lines = new ListAppender<ILoggingEvent>();
    lines.start();
    var log = new LoggerContext().getLogger("test");
    log.addAppender(lines);
    task.accept(log);
    return lines.list;
  }
}
