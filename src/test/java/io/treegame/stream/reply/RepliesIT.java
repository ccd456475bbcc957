package io.treegame.stream.reply;

import static io.treegame.e2e.Program.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.Job;
import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Pipeline;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;
import org.springframework.kafka.requestreply.ReplyingKafkaTemplate;
import org.springframework.kafka.support.TopicPartitionOffset;

class RepliesIT extends OnSharedBroker {
  private static final String TOPIC = "kafka_replyTopic";

  @Test
  void springsTemplateGetsItsRepliesOnItsOwnPartition() throws Exception {
    pipeline.create(1).start("--set=reply.topics=" + pipeline.group + "*").awaitReady();
    String topic = create("spring", 3, Map.of());
    Map<String, Object> config = Map.of("bootstrap.servers", pipeline.broker);
    var producers =
        new DefaultKafkaProducerFactory<>(config, new StringSerializer(), new StringSerializer());
    var consumers =
        new DefaultKafkaConsumerFactory<>(
            config, new StringDeserializer(), new StringDeserializer());
    var listening = new ContainerProperties(new TopicPartitionOffset(topic, 2, 0L));
    listening.setGroupId(topic);
    var template =
        new ReplyingKafkaTemplate<>(
            producers, new KafkaMessageListenerContainer<>(consumers, listening));
    template.setDefaultReplyTimeout(Duration.ofMinutes(1));
    template.start();
    try {
      var answer = template.sendAndReceive(new ProducerRecord<>(pipeline.input, Pipeline.GOOD));
      var rejection = template.sendAndReceive(new ProducerRecord<>(pipeline.input, "?"));

      assertThat(answer.get().value()).endsWith(Pipeline.ANSWER);
      assertThat(rejection.get().headers().lastHeader("treegame.error.code").value())
          .asString(UTF_8)
          .isEqualTo("malformed");
      assertThat(pipeline.awaitRecords(pipeline.output, 2))
          .allMatch(result -> result.headers().lastHeader("kafka_nest-is-disposed") == null)
          .extracting(ConsumerRecord::value)
          .containsExactly(answer.get().value(), rejection.get().value());
    } finally {
      template.stop();
      template.destroy();
      producers.destroy();
    }
  }

  @Test
  void badHeadersCostNoOtherCallerAReplyAndFewLinesOfLog() throws Exception {
    String healthy = create("healthy", 1, Map.of("max.message.bytes", "2000"));
    String compacted = create("compacted", 1, Map.of("cleanup.policy", "compact"));
    Job job = pipeline.create(1).start("--set=reply.topics=" + pipeline.group + "*");
    var producer = pipeline.producer(Map.of());
    List<List<String>> bad =
        List.of(
            List.of(TOPIC, "forged\nERROR line"),
            List.of(TOPIC, pipeline.input),
            List.of(TOPIC, pipeline.output),
            List.of(TOPIC, healthy, "kafka_replyPartition", "-1"),
            List.of(TOPIC, healthy, "kafka_replyPartition", "1"),
            List.of(TOPIC, healthy, "padding", "x".repeat(3000)));
    for (int i = 0; i < 50; i++) {
      for (List<String> headers : bad) {
        var unused = producer.send(query(null, headers));
      }
      for (int name = 0; name < 100; name++) {
        var unused = producer.send(query(null, List.of(TOPIC, healthy + i + "-" + name)));
      }
      var unused = producer.send(query(null, List.of(TOPIC, healthy)));
      unused = producer.send(query(i % 2 == 0 ? null : "key" + i, List.of(TOPIC, compacted)));
    }

    await().until(() -> job.sum("treegame_replies_total") == 5400);
    assertThat(job.series("treegame_replies_total"))
        .isEqualTo(
            Map.of(
                "treegame_replies_total{result=\"sent\"}", 100.0,
                "treegame_replies_total{result=\"not_allowed\"}", 200.0,
                "treegame_replies_total{result=\"missing\"}", 5050.0,
                "treegame_replies_total{result=\"failed\"}", 50.0));
    assertThat(pipeline.read(healthy)).hasSize(50);
    assertThat(pipeline.read(compacted)).hasSize(50);
    assertThat(pipeline.awaitRecords(pipeline.output, 5400)).hasSize(5400);
    assertThat(job.sum("treegame_transactions_total{result=\"aborted\"}")).isZero();
    assertThat(job.warnings()).filteredOn(line -> line.contains("no reply")).hasSizeBetween(3, 9);
    assertThat(job.err()).contains("on topic 'forged\\u000aERROR line'");
    assertThat(job.get("/metrics").body()).doesNotContain(healthy);
  }

  private ProducerRecord<String, String> query(String key, List<String> headers) {
    var record = new ProducerRecord<>(pipeline.input, key, Pipeline.GOOD);
    for (int i = 0; i < headers.size(); i += 2) {
      record.headers().add(headers.get(i), headers.get(i + 1).getBytes(UTF_8));
    }
    return record;
  }

  private String create(String name, int partitions, Map<String, String> configs) throws Exception {
    var topic = new NewTopic(pipeline.group + "-" + name, partitions, (short) 1).configs(configs);
    pipeline.admin.createTopics(List.of(topic)).all().get();
    return topic.name();
  }
}
