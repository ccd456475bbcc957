package io.treegame.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.demo.LocalBroker;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TopicVersionTest {
  private static final Uuid ID = Uuid.fromString("dHJlZWdhbWUtbG9jYWwtMQ");
  private static final TopicVersion VERSION = new TopicVersion("c1", ID);
  private static final OffsetAndMetadata NEXT = new OffsetAndMetadata(7, Optional.of(3), "");

  @Test
  void theStoredFormHoldsTheClusterTheTopicAndTheEpoch() {
    OffsetAndMetadata stored = new OffsetAndMetadata(7, "treegame:1:c1:dHJlZWdhbWUtbG9jYWwtMQ:3");
    assertThat(VERSION.stamp(NEXT)).isEqualTo(stored);
    assertThat(VERSION.unstamp(stored)).isEqualTo(NEXT);
  }

  @Test
  void onlyAnotherTopicOfTheSameClusterIsDisowned() {
    Uuid other = Uuid.randomUuid();
    assertThat(VERSION.disowns(new TopicVersion("c1", other).stamp(NEXT))).isTrue();
    assertThat(
            List.of(
                NEXT,
                VERSION.stamp(NEXT),
                new TopicVersion("mirrored", other).stamp(NEXT),
                new TopicVersion("c1", Uuid.ZERO_UUID).stamp(NEXT)))
        .noneMatch(VERSION::disowns);
  }

  @ParameterizedTest
  @ValueSource(strings = {"classic", "consumer"})
  void theConsumersOwnMetadataCanBeRead(String protocol) throws IOException {
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers", "127.0.0.1:" + LocalBroker.freePort(), "group.protocol", protocol);
    try (var consumer =
        new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
      assertThat(new ConsumerTopics(consumer).versionOf("unknown")).isEmpty();
    }
  }
}
