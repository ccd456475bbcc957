package io.treegame.kafka.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.treegame.demo.LocalBroker;
import io.treegame.kafka.KafkaFailure;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The compiler finds a class or a method that a new client lacks. This finds the rest. */
class ClientVersionTest {
  @Test
  void theBuildHasTheReleaseThatTheMessageAsksFor() {
    assertThat(ClientVersion.found())
        .as("follow the steps in kafka/internal/package-info.java to change the release")
        .isEqualTo(ClientVersion.NEEDED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"classic", "consumer"})
  void everyPrivateFieldExistsAndTheConsumerCanBePatched(String protocol) throws IOException {
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers", "127.0.0.1:" + LocalBroker.freePort(), "group.protocol", protocol);
    var consumer =
        BoundedConsumer.open(
            (keys, values) -> new KafkaConsumer<>(config, keys, values), BatchListener.NONE);
    try {
      assertThat(consumer.topicId("unknown")).isEmpty();
    } finally {
      consumer.close(Duration.ZERO);
    }
  }

  @ParameterizedTest
  @CsvSource({"renamed, java.lang.Object", "delegate, java.lang.String"})
  void aFieldThatIsMissingOrHasAnotherTypeIsExplained(String name, Class<?> type) {
    Throwable failure = catchThrowable(() -> PrivateField.find(KafkaConsumer.class, name, type));

    assertThat(KafkaFailure.describe(new IllegalStateException("a worker died", failure)))
        .contains("treegame needs " + ClientVersion.NEEDED, "KafkaConsumer." + name);
  }

  @Test
  void onlyAClassOfKafkasIsBlamedOnItsRelease() {
    assertThat(ClientVersion.explain(new NoClassDefFoundError("org/apache/kafka/Gone")))
        .isPresent();
    assertThat(ClientVersion.explain(new NoClassDefFoundError("com/vendor/Login"))).isEmpty();
  }
}
