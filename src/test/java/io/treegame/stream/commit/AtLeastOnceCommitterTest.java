package io.treegame.stream.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.MockClock;
import io.treegame.kafka.ClientFactory;
import io.treegame.kafka.internal.BoundedConsumer;
import io.treegame.kafka.internal.ReplyProducer;
import io.treegame.kafka.internal.TransactionCoordinator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AtLeastOnceCommitterTest {
  private static final Map<TopicPartition, OffsetAndMetadata> OFFSETS =
      Map.of(new TopicPartition("in", 0), new OffsetAndMetadata(2));

  private final MockProducer<byte[], byte[]> producer =
      new MockProducer<>(false, null, new ByteArraySerializer(), new ByteArraySerializer());
  private final List<Map<TopicPartition, OffsetAndMetadata>> commits = new ArrayList<>();
  private final AtLeastOnceCommitter committer =
      new AtLeastOnceCommitter(new OneProducer(), commits::add, new MockClock(), () -> true);

  @BeforeEach
  void sendTwoRecords() {
    committer.startProducer();
    committer.begin();
    send();
    send();
    producer.completeNext();
  }

  @Test
  void offsetsAreCommittedOnceEveryRecordIsAcknowledged() {
    producer.completeNext();
    committer.commit(OFFSETS, null, () -> {});
    assertThat(commits).containsExactly(OFFSETS);
  }

  @Test
  void theLastStepComesBeforeTheOffsets() {
    producer.completeNext();
    committer.commit(OFFSETS, null, () -> commits.add(Map.of()));
    assertThat(commits).containsExactly(Map.of(), OFFSETS);
  }

  @Test
  void aFailedSendKeepsTheOffsetsBack() {
    producer.errorNext(new RecordTooLargeException());
    assertThatThrownBy(() -> committer.commit(OFFSETS, null, () -> {}))
        .hasCauseInstanceOf(RecordTooLargeException.class);
    assertThat(commits).isEmpty();
  }

  @Test
  void aLateAcknowledgementDoesNotCountForTheNextUnit() {
    committer.abort();
    committer.begin();
    send();
    producer.completeNext();
    assertThatThrownBy(() -> committer.commit(OFFSETS, null, () -> {}))
        .isInstanceOf(TimeoutException.class);
    assertThat(commits).isEmpty();
  }

  private void send() {
    committer.send(new ProducerRecord<>("out", new byte[1]), (metadata, failure) -> {});
  }

  private final class OneProducer implements ClientFactory {
    @Override
    public Producer<byte[], byte[]> newProducer() {
      return producer;
    }

    @Override
    public ReplyProducer newReplyProducer() {
      throw new AssertionError();
    }

    @Override
    public BoundedConsumer newConsumer() {
      throw new UnsupportedOperationException();
    }

    @Override
    public TransactionCoordinator newCoordinator() {
      throw new AssertionError();
    }
  }
}
