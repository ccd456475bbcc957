package io.treegame.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

/**
 * A backlog in which most queries have a trace of their own, under OpenTelemetry's interceptors.
 */
class TracingIT extends OnSharedBroker {
  private static final String CONSUMER =
      "--set=kafka.consumer.interceptor.classes="
          + OpenTelemetryPlugins.ForConsumer.class.getName();
  private static final String PRODUCER =
      "--set=kafka.producer.interceptor.classes="
          + OpenTelemetryPlugins.ForProducer.class.getName();
  private static final int QUERIES = 1200;
  private static final String TRACE_PREFIX = "00-0123456789abcdef";

  @Test
  void theConsumerInterceptorAloneLeavesTheHeadersAsTheyCame() throws Exception {
    for (var record : run(CONSUMER)) {
      int query = Integer.parseInt(record.key());
      assertThat(traceparentOf(record)).isEqualTo(isTraced(query) ? traceparent(query) : null);
    }
  }

  @Test
  void theProducerInterceptorAloneDoesNotCutATrace() throws Exception {
    for (var record : run(PRODUCER)) {
      int query = Integer.parseInt(record.key());
      if (isTraced(query)) {
        assertThat(traceparentOf(record)).isEqualTo(traceparent(query));
      } else {
        assertThat(traceparentOf(record)).doesNotStartWith(TRACE_PREFIX);
      }
    }
  }

  @Test
  void withBothEachRecordHasANewSpanInItsOwnQuerysTrace() throws Exception {
    var records = run(CONSUMER, PRODUCER);
    for (var record : records) {
      int query = Integer.parseInt(record.key());
      if (isTraced(query)) {
        assertThat(traceparentOf(record)).startsWith(trace(query)).isNotEqualTo(traceparent(query));
      }
    }
    assertThat(records.stream().map(record -> traceparentOf(record).split("-", -1)[1]).distinct())
        .as("one trace for each query, also for those that came without")
        .hasSize(QUERIES);
  }

  /** Older releases of OpenTelemetry's interceptor do this (KAFKA-20660). */
  @Test
  void anInterceptorThatDropsTheNextOffsetsChangesNothing() throws Exception {
    assertThat(run("--set=kafka.consumer.interceptor.classes=" + DropsNextOffsets.class.getName()))
        .filteredOn(record -> record.topic().equals(pipeline.output))
        .extracting(ConsumerRecord::key)
        .doesNotHaveDuplicates();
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

  /** Returns all results and dead letters. */
  private List<ConsumerRecord<String, String>> run(String... interceptors) throws Exception {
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
    String[] arguments =
        Stream.concat(Stream.of("--until-end"), Stream.of(interceptors)).toArray(String[]::new);
    pipeline.start(launcher(), Map.of(), pipeline.broker, arguments).assertExit(0);

    var records = new ArrayList<>(pipeline.awaitRecords(pipeline.output, QUERIES));
    records.addAll(pipeline.awaitRecords(pipeline.dlq, QUERIES / 10));
    assertThat(records).hasSize(QUERIES + QUERIES / 10);
    return records;
  }

  private static List<String> launcher() {
    String plugins =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> entry.contains("opentelemetry") || entry.endsWith("test-classes"))
            .collect(Collectors.joining(File.pathSeparator));
    return List.of(
        System.getProperty("java.home") + "/bin/java",
        "-XX:TieredStopAtLevel=1",
        "-cp",
        Program.HOME.resolve("lib/*") + File.pathSeparator + plugins,
        "io.treegame.cli.Main");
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
