package io.treegame.kafka.internal;

import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.OnSharedBroker;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ReplyProducerIT extends OnSharedBroker {
  @Test
  void nothingIsKeptOfATopicThatIsMissingOrNoLongerUsed() throws Exception {
    String topic = pipeline.create(1).output;
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers", pipeline.broker,
            "key.serializer", ByteArraySerializer.class,
            "value.serializer", ByteArraySerializer.class,
            "metadata.max.age.ms", 100,
            "metadata.max.idle.ms", 5_000);
    try (var producer = new PatchedProducer(config, new ByteArraySerializer(), headers -> {})) {
      var denied = new CompletableFuture<Set<String>>();
      producer.lookUp(Set.of(topic, "made-up"), denied::complete);
      assertThat(denied).succeedsWithin(Duration.ofMinutes(1)).isEqualTo(Set.of());
      assertThat(producer.cluster().topics()).containsExactly(topic);

      producer.send(new ProducerRecord<>(topic, new byte[1]), (metadata, failure) -> {});
      await().until(() -> hasMetricsOfATopic(producer));
      await().until(() -> !hasMetricsOfATopic(producer) && producer.cluster().topics().isEmpty());
    }
  }

  private static boolean hasMetricsOfATopic(PatchedProducer producer) {
    return producer.metrics().metrics().keySet().stream()
        .anyMatch(name -> name.tags().containsKey("topic"));
  }
}
