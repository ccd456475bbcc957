package io.treegame.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.opentelemetry.proto.trace.v1.Span;
import io.treegame.otlp.MockCollector;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A backlog in which most queries have a trace of their own. */
class TracingIT extends OnSharedBroker {
  private static final int QUERIES = 1200;
  private static final String TRACE_PREFIX = "00-0123456789abcdef";
  private static final String QUICK_START = "-Xmx256m -XX:TieredStopAtLevel=1";
  private static final String NEW_TRACE = "00-ffffffffffffffffffffffffffffffff-00000000000000bb-01";

  @Test
  @Tag("slow")
  void underTheJavaAgentEachOutputHasAnExportedSpanInItsQuerysTrace() throws Exception {
    try (MockCollector collector = new MockCollector()) {
      var records =
          run(
              Map.of(
                  "JAVA_OPTS",
                  QUICK_START + " -javaagent:target/opentelemetry-javaagent.jar",
                  "OTEL_SERVICE_NAME",
                  "treegame",
                  "OTEL_EXPORTER_OTLP_ENDPOINT",
                  collector.url(),
                  // The default queue drops spans when a backlog is answered in a moment.
                  "OTEL_BSP_MAX_QUEUE_SIZE",
                  "10000"));
      Map<String, Span> spans =
          collector.spans.stream()
              .collect(Collectors.toMap(span -> hex(span.getSpanId()), span -> span));
      for (var record : records) {
        String[] parts = traceparentOf(record).split("-", -1);
        Span send = spans.get(parts[2]);
        assertThat(send.getKind()).isEqualTo(Span.SpanKind.SPAN_KIND_PRODUCER);
        assertThat(hex(send.getTraceId())).isEqualTo(parts[1]);
        Span process = spans.get(hex(send.getParentSpanId()));
        assertThat(process.getKind()).isEqualTo(Span.SpanKind.SPAN_KIND_CONSUMER);
        int query = Integer.parseInt(record.key());
        if (isTraced(query)) {
          assertThat(traceparent(query))
              .isEqualTo("00-%s-%s-01", parts[1], hex(process.getParentSpanId()));
        }
      }
      assertThat(records.stream().map(record -> traceparentOf(record).split("-", -1)[1]).distinct())
          .as("one trace for each query, also for those that came without")
          .hasSize(QUERIES);
      assertThat(collector.pushes)
          .as("the job's own metrics arrive beside the agent's")
          .anyMatch(push -> push.values("treegame.records").containsValue((double) QUERIES));
    }
  }

  @Test
  void aProducerInterceptorAloneDoesNotCutATrace() throws Exception {
    for (var record : runWith("PRODUCER", StartsATrace.class)) {
      int query = Integer.parseInt(record.key());
      assertThat(traceparentOf(record)).isEqualTo(isTraced(query) ? traceparent(query) : NEW_TRACE);
    }
  }

  /** Older releases of OpenTelemetry's interceptor do this (KAFKA-20660). */
  @Test
  void anInterceptorThatDropsTheNextOffsetsChangesNothing() throws Exception {
    assertThat(runWith("CONSUMER", DropsNextOffsets.class))
        .allSatisfy(
            record -> {
              int query = Integer.parseInt(record.key());
              assertThat(traceparentOf(record))
                  .isEqualTo(isTraced(query) ? traceparent(query) : null);
            })
        .filteredOn(record -> record.topic().equals(pipeline.output))
        .extracting(ConsumerRecord::key)
        .doesNotHaveDuplicates();
  }

  /** Does what OpenTelemetry's interceptor does when it finds no current span. */
  public static final class StartsATrace implements ProducerInterceptor<Object, Object> {
    @Override
    public ProducerRecord<Object, Object> onSend(ProducerRecord<Object, Object> record) {
      record.headers().remove("traceparent").add("traceparent", NEW_TRACE.getBytes(UTF_8));
      return record;
    }

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {}
  }

  public static final class DropsNextOffsets implements ConsumerInterceptor<Object, Object> {
    @Override
    public ConsumerRecords<Object, Object> onConsume(ConsumerRecords<Object, Object> records) {
      return new ConsumerRecords<>(
          records.partitions().stream().collect(Collectors.toMap(p -> p, records::records)),
          Map.of());
    }

    @Override
    public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {}
  }

  private List<ConsumerRecord<String, String>> runWith(String client, Class<?> interceptor)
      throws Exception {
    return run(
        Map.of(
            "JAVA_OPTS",
            QUICK_START,
            "TREEGAME_CLASSPATH",
            "target/test-classes",
            "TREEGAME_KAFKA_" + client + "_INTERCEPTOR_CLASSES",
            interceptor.getName()));
  }

  /** Returns all results and dead letters. */
  private List<ConsumerRecord<String, String>> run(Map<String, String> environment)
      throws Exception {
    pipeline.create(2);
    var producer = pipeline.producer(Map.of());
    for (int query = 0; query < QUERIES; query++) {
      String value = query % 10 == 9 ? "junk" : query % 10 == 8 ? null : Pipeline.GOOD;
      var record = new ProducerRecord<>(pipeline.input, String.valueOf(query), value);
      if (isTraced(query)) {
        record.headers().add("traceparent", traceparent(query).getBytes(UTF_8));
      }
      var unused = producer.send(record);
    }
    producer.flush();
    pipeline.start(environment, pipeline.broker, "--until-end").assertExit(0);

    var records = new ArrayList<>(pipeline.awaitRecords(pipeline.output, QUERIES));
    records.addAll(pipeline.awaitRecords(pipeline.dlq, QUERIES / 10));
    assertThat(records).hasSize(QUERIES + QUERIES / 10);
    return records;
  }

  private static String hex(ByteString id) {
    return HexFormat.of().formatHex(id.toByteArray());
  }

  private static boolean isTraced(int query) {
    return query % 3 != 0;
  }

  private static String trace(int query) {
    return TRACE_PREFIX + "%016x".formatted(query);
  }

  private static String traceparent(int query) {
    return trace(query) + "-00000000000000aa-01";
  }

  private static String traceparentOf(ConsumerRecord<String, String> record) {
    return Pipeline.headers(record).get("traceparent");
  }
}
