package io.treegame.otlp;

import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.opentelemetry.proto.metrics.v1.AggregationTemporality;
import io.treegame.e2e.Job;
import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Pipeline;
import io.treegame.e2e.Program;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricsPushIT extends OnSharedBroker {
  private static final String QUICK_START = "-Xmx256m -XX:TieredStopAtLevel=1";

  @Test
  void theJobPushesWhatItsMetricsPageShows() throws Exception {
    pipeline.create(1).sendMany("new", 3);
    long old = System.currentTimeMillis() - Duration.ofHours(2).toMillis();
    pipeline
        .producer(Map.of())
        .send(new ProducerRecord<>(pipeline.input, 0, old, "old", Pipeline.GOOD))
        .get();
    try (MockCollector collector = new MockCollector()) {
      var environment =
          Map.of(
              "JAVA_OPTS",
              QUICK_START,
              "OTEL_EXPORTER_OTLP_ENDPOINT",
              collector.url(),
              "OTEL_METRIC_EXPORT_INTERVAL",
              "300");
      Job job = pipeline.start(environment, pipeline.broker);
      var noLag = Map.of(Map.of("topic", pipeline.input, "partition", "0"), 0.0);
      await().until(() -> !collector.pushes.isEmpty());
      await().until(() -> collector.latest().values("treegame.lag.records").equals(noLag));
      await().until(() -> job.sum("treegame_latency_seconds_count") == 4);
      assertThat(collector.latest().values("kafka.producer.record.send.total")).isNotEmpty();
      double sum = job.sum("treegame_latency_seconds_sum");
      var shown = job.series("treegame_latency_seconds_bucket");
      job.signal("TERM");
      assertThat(job.assertExit(0).err()).doesNotContain("push metrics", "last push");

      var last = collector.latest();
      assertThat(last.resource()).containsEntry("service.name", "treegame");
      assertThat(last.values("treegame.queries"))
          .containsEntry(Map.of("outcome", "blue_wins"), 4.0);
      assertThat(last.values("jvm.memory.used")).isNotEmpty();
      var latency = last.metrics("treegame.latency").findFirst().orElseThrow();
      assertThat(latency.getUnit()).isEqualTo("s");
      assertThat(latency.getHistogram().getAggregationTemporality())
          .isEqualTo(AggregationTemporality.AGGREGATION_TEMPORALITY_CUMULATIVE);
      var point = latency.getHistogram().getDataPoints(0);
      assertThat(point.getStartTimeUnixNano()).isBetween(old * 1_000_000, point.getTimeUnixNano());
      assertThat(point.getCount()).isEqualTo(4);
      assertThat(point.getSum()).isEqualTo(sum).isGreaterThan(7200);
      assertThat(point.getBucketCountsList()).hasSize(shown.size()).endsWith(1L);
      double upToBound = 0;
      for (int i = 0; i < shown.size() - 1; i++) {
        upToBound += (double) point.getBucketCounts(i);
        String series =
            "treegame_latency_seconds_bucket{le=\"" + point.getExplicitBounds(i) + "\"}";
        assertThat(shown).containsEntry(series, upToBound);
      }
    }
  }

  @Test
  @Tag("slow")
  void theServerPushesAtItsExitAndLogsNoSecret() throws Exception {
    try (MockCollector collector = new MockCollector()) {
      String endpoint = collector.url().replace("//", "//me:s3cret@") + "?key=s3cret";
      // These are values that Micrometer would refuse, and quote, if it read them itself.
      var environment =
          Map.of(
              "OTEL_EXPORTER_OTLP_HEADERS", "key=s3cret%",
              "OTEL_EXPORTER_OTLP_COMPRESSION", "zstd",
              "OTEL_EXPORTER_OTLP_METRICS_TEMPORALITY_PREFERENCE", "lowmemory",
              "OTEL_EXPORTER_OTLP_METRICS_DEFAULT_HISTOGRAM_AGGREGATION", "other");
      String log =
          serve(environment, "--set=otlp.endpoint=" + endpoint, "--set=log.kafka.level=debug");
      assertThat(log).contains("pushing metrics to " + collector.url()).doesNotContain("s3cret");
      assertThat(collector.latest().resource()).containsEntry("service.name", "treegame-serve");
      assertThat(collector.latest().values("treegame.requests"))
          .containsKey(Map.of("status", "200"));
    }
  }

  @Test
  @Tag("slow")
  void withoutAnEndpointNeitherTheExporterNorAnHttpClientIsLoaded(@TempDir Path folder)
      throws Exception {
    Path loaded = folder.resolve("classes");
    serve(Map.of("JAVA_OPTS", QUICK_START + " -Xlog:class+load:file=" + loaded));
    assertThat(loaded)
        .content()
        .contains("io.treegame.serve.QueryServer")
        .doesNotContain(
            "io.micrometer.registry.otlp", "MetricsPush", "com.google.protobuf", "java.net.http");
  }

  /** Starts and stops the server, and returns its log. */
  private static String serve(Map<String, String> environment, String... flags) throws Exception {
    var command = new ArrayList<>(List.of(Program.LAUNCHER, "serve", "--http-port=0"));
    command.addAll(List.of(flags));
    try (Job server = new Job(environment, command).awaitReady()) {
      server.signal("TERM");
      return server.assertExit(0).err();
    }
  }
}
