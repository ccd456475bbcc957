package io.treegame.otlp;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.opentelemetry.proto.collector.metrics.v1.ExportMetricsServiceRequest;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.metrics.v1.Metric;
import io.opentelemetry.proto.metrics.v1.NumberDataPoint;
import io.opentelemetry.proto.metrics.v1.ResourceMetrics;
import io.opentelemetry.proto.trace.v1.Span;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes OTLP over HTTP, and decodes it with the classes that OpenTelemetry publishes. */
public final class MockCollector implements AutoCloseable {
  /** As the {@link #status}, it leaves each request open without an answer. */
  static final int SILENT = 0;

  /** One request with metrics. */
  public record Push(Headers headers, ResourceMetrics content) {
    public Map<String, String> resource() {
      return attributes(content.getResource().getAttributesList());
    }

    public Stream<Metric> metrics(String name) {
      return content.getScopeMetricsList().stream()
          .flatMap(scope -> scope.getMetricsList().stream())
          .filter(metric -> metric.getName().equals(name));
    }

    /** Returns the values of a counter or a gauge, by their attributes. */
    public Map<Map<String, String>, Double> values(String name) {
      return metrics(name)
          .map(
              it ->
                  it.hasSum() ? it.getSum().getDataPointsList() : it.getGauge().getDataPointsList())
          .flatMap(List::stream)
          .collect(
              Collectors.toMap(
                  point -> attributes(point.getAttributesList()), NumberDataPoint::getAsDouble));
    }
  }

  public final List<Push> pushes = new CopyOnWriteArrayList<>();
  public final List<Span> spans = new CopyOnWriteArrayList<>();
  volatile int status = 200;
  private final HttpServer server;

  public MockCollector() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::handle);
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  public Push latest() {
    return pushes.get(pushes.size() - 1);
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void handle(HttpExchange exchange) throws IOException {
    int answer = status;
    byte[] body = exchange.getRequestBody().readAllBytes();
    String path = exchange.getRequestURI().getPath();
    if (path.equals("/v1/metrics")) {
      ExportMetricsServiceRequest.parseFrom(body)
          .getResourceMetricsList()
          .forEach(content -> pushes.add(new Push(exchange.getRequestHeaders(), content)));
    } else if (path.equals("/v1/traces")) {
      ExportTraceServiceRequest.parseFrom(body).getResourceSpansList().stream()
          .flatMap(resource -> resource.getScopeSpansList().stream())
          .forEach(scope -> spans.addAll(scope.getSpansList()));
    }
    if (answer != SILENT) {
      exchange.sendResponseHeaders(answer, -1);
      exchange.close();
    }
  }

  private static Map<String, String> attributes(List<KeyValue> attributes) {
    return attributes.stream()
        .collect(Collectors.toMap(KeyValue::getKey, it -> it.getValue().getStringValue()));
  }
}
