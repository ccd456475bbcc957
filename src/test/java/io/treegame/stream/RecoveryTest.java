package io.treegame.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.List;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.FencedInstanceIdException;
import org.apache.kafka.common.errors.InvalidPidMappingException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TransactionAbortableException;
import org.junit.jupiter.api.Test;

class RecoveryTest {
  @Test
  void findsTheCureAnywhereInTheChainOfCauses() {
    assertThat(
            List.of(
                new CommitFailedException(),
                new TransactionAbortableException(""),
                new RecordBatchTooLargeException()))
        .allMatch(cause -> Recovery.from(new KafkaException(cause)) == Recovery.ABORT);
    assertThat(
            List.of(
                new ProducerFencedException(""),
                new InvalidPidMappingException(""),
                new TimeoutException()))
        .allMatch(
            cause ->
                Recovery.from(new TransactionAbortableException("", cause))
                    == Recovery.NEW_PRODUCER);
    assertThat(Recovery.from(new KafkaException("other"))).isEqualTo(Recovery.NEW_CLIENTS);
  }

  @Test
  void endsTheJobOnWhatOnlyAPersonCanCure() {
    for (Exception cause :
        List.of(
            new FencedInstanceIdException("why"),
            new InvalidRecordException("why"),
            new SaslAuthenticationException("why"))) {
      assertThatExceptionOfType(KafkaFailure.class)
          .isThrownBy(() -> Recovery.from(new KafkaException(cause)))
          .withMessageStartingWith("why; ");
    }
  }
}
