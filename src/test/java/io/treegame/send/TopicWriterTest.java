package io.treegame.send;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.treegame.query.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;

class TopicWriterTest {
  private final MockProducer<byte[], byte[]> producer =
      new MockProducer<>(false, null, new ByteArraySerializer(), new ByteArraySerializer());
  private final List<String> problems = new ArrayList<>();
  private final SendReport report = new SendReport(problems::add);
  private final TopicWriter writer =
      new TopicWriter(producer, "in", 1 << 20, OptionalInt.empty(), report);

  @Test
  void aRefusedBatchIsReportedAndTheRestIsSent() {
    send(100, 1, 5);
    send(100, 6, 3);
    producer.errorNext(new RecordTooLargeException("no room"));
    writer.finish();
    assertThat(problems)
        .containsExactly(
            "f:1: the batch of 5 queries that starts here is too large for in: no room");
    assertThat(report.summary("in")).isEqualTo("sent 3 queries in 1 batch to in; 5 were not sent");
  }

  @Test
  void anyOtherFailureIsFatalAndOnlyAcknowledgedQueriesCount() {
    send(100, 1, 1);
    send(100, 2, 1);
    producer.completeNext();
    producer.errorNext(new TimeoutException("expired"));
    send(100, 3, 1);
    assertThatThrownBy(writer::finish).hasMessage("cannot send to in: expired");
    assertThat(producer.history()).hasSize(2);
    assertThat(report.summary("in")).isEqualTo("sent 1 query to in");
  }

  @Test
  void aTinyRecordNeverWaitsTogetherWithALargeOne() {
    send(7, 1, 1);
    send(100, 2, 1);
    assertThat(report.summary("in")).startsWith("sent 0 ");
    send(5000, 3, 1);
    assertThat(report.summary("in")).startsWith("sent 2 ");
    send(7, 4, 1);
    assertThat(report.summary("in")).startsWith("sent 3 ");
  }

  private void send(int bytes, int line, int queries) {
    writer.send(new OutgoingRecord(null, new byte[bytes], Source.file("f"), line, queries));
  }
}
