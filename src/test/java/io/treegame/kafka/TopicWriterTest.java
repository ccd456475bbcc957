package io.treegame.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.apache.kafka.clients.producer.BufferExhaustedException;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;

class TopicWriterTest {
  private final MockProducer<byte[], byte[]> producer =
      new MockProducer<>(false, null, new ByteArraySerializer(), new ByteArraySerializer());
  private final List<String> receipts = new ArrayList<>();
  private final TopicWriter writer = new TopicWriter(producer, "in", 1 << 20, OptionalInt.empty());

  @Test
  void aRefusedRecordIsReportedAndTheRestIsSent() {
    send(100);
    send(101);
    producer.errorNext(new RecordTooLargeException("no room"));
    writer.flush();
    assertThat(receipts).containsExactly("100: no room", "101: sent");
  }

  @Test
  void aRefusedRecordWithoutAReceiptIsFatal() {
    writer.send("key", new byte[100]);
    producer.errorNext(new RecordTooLargeException("no room"));
    assertThatThrownBy(() -> writer.send("key", new byte[100]))
        .hasMessage("cannot send to in: no room");
  }

  @Test
  void anyOtherFailureIsFatalAndOnlyAcknowledgedRecordsCount() {
    send(100);
    send(101);
    producer.completeNext();
    producer.errorNext(new TimeoutException("expired"));
    send(102);
    assertThatThrownBy(writer::flush).hasMessage("cannot send to in: expired");
    assertThat(producer.history()).hasSize(2);
    assertThat(receipts).containsExactly("100: sent");
  }

  @Test
  void aFullBufferIsBlamedOnTheBroker() {
    send(100);
    producer.errorNext(new BufferExhaustedException("Failed to allocate 262144 bytes"));
    assertThatThrownBy(writer::flush).hasMessageContaining("the broker does not answer");
  }

  @Test
  void aTinyRecordNeverWaitsTogetherWithALargeOne() {
    send(7);
    send(100);
    assertThat(receipts).isEmpty();
    send(5000);
    assertThat(receipts).hasSize(2);
    send(7);
    assertThat(receipts).hasSize(3);
  }

  private void send(int bytes) {
    writer.send(
        null,
        new byte[bytes],
        new TopicWriter.SendListener() {
          @Override
          public void acknowledged() {
            receipts.add(bytes + ": sent");
          }

          @Override
          public void tooLarge(Exception cause) {
            receipts.add(bytes + ": " + cause.getMessage());
          }
        });
  }
}
