package io.treegame.kafka.internal;

import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Pipeline;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ReplyProducerIT extends OnSharedBroker {
  @Test
  void nothingIsKeptOfATopicThatIsMissingOrNoLongerUsed() throws Exception {
    String topic = pipeline.create(1).output;
    try (var producer = open(Map.of("metadata.max.age.ms", 100, "metadata.max.idle.ms", 5_000))) {
      var denied = new CompletableFuture<Set<String>>();
      producer.lookUp(Set.of(topic, "made-up"), denied::complete);
      assertThat(denied).succeedsWithin(Duration.ofMinutes(1)).isEqualTo(Set.of());
      assertThat(producer.cluster().topics()).containsExactly(topic);

      producer.send(new ProducerRecord<>(topic, new byte[1]), (metadata, failure) -> {});
      await().until(() -> hasMetricsOfATopic(producer));
      await().until(() -> !hasMetricsOfATopic(producer) && producer.cluster().topics().isEmpty());
    }
  }

  @Test
  void theUsersInterceptorsSeeEachRecord() throws Exception {
    String topic = pipeline.create(1).output;
    try (var producer = open(Map.of("interceptor.classes", List.of(Stamping.class)))) {
      producer.send(new ProducerRecord<>(topic, new byte[1]), (metadata, failure) -> {});
      assertThat(Pipeline.headers(pipeline.awaitRecords(topic, 1).get(0))).containsKey("stamp");
    }
  }

  public static final class Stamping implements ProducerInterceptor<byte[], byte[]> {
    @Override
    public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> record) {
      record.headers().add("stamp", new byte[0]);
      return record;
    }

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {}
  }

  private PatchedProducer open(Map<String, Object> settings) {
    Map<String, Object> config = new HashMap<>(settings);
    config.put("bootstrap.servers", pipeline.broker);
    config.put("key.serializer", ByteArraySerializer.class);
    config.put("value.serializer", ByteArraySerializer.class);
    return new PatchedProducer(config, new ByteArraySerializer(), headers -> {});
  }

  private static boolean hasMetricsOfATopic(PatchedProducer producer) {
    return producer.metrics().metrics().keySet().stream()
        .anyMatch(name -> name.tags().containsKey("topic"));
  }
}
