package io.treegame.send;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.kafka.TopicWriter;
import io.treegame.query.Source;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.junit.jupiter.api.Test;

class SendReportTest {
  private final List<String> problems = new ArrayList<>();
  private final SendReport report = new SendReport(problems::add);

  @Test
  void aRefusedBatchIsNamedAndOnlyAcknowledgedQueriesCount() {
    listener(1, 5).tooLarge(new RecordTooLargeException("no room"));
    listener(6, 3).acknowledged();
    var unused = listener(9, 2);

    assertThat(problems)
        .containsExactly(
            "f:1: the batch of 5 queries that starts here is too large for in: no room");
    assertThat(report.summary("in")).isEqualTo("sent 3 queries in 1 batch to in; 5 were not sent");
  }

  private TopicWriter.SendListener listener(int line, int queries) {
    return report.listenerFor(
        new OutgoingRecord(null, new byte[1], Source.file("f"), line, queries), "in");
  }
}
