package io.treegame.otlp;

import static io.treegame.otlp.Variables.FOR_ALL_SIGNALS;
import static io.treegame.otlp.Variables.FOR_METRICS;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.config.HttpUrls;
import io.treegame.config.InvalidSettingException;
import java.net.URI;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where and how to push, from {@code otlp.endpoint} and OpenTelemetry's standard variables.
 *
 * <p>A platform may set those variables for every process, so a bad one is only a warning. No
 * message quotes a value, because it may hold a secret.
 */
public final class OtlpSettings {
  private static final Logger LOG = LoggerFactory.getLogger(OtlpSettings.class);
  private static final String METRICS_PATH = "/v1/metrics";

  final URI url;
  final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  final Map<String, String> resource = new HashMap<>();
  final Duration interval;
  final Duration timeout;

  private OtlpSettings(URI url, Variables variables, String service, String version) {
    this.url = url;
    if (url.getUserInfo() != null) {
      byte[] login = url.getUserInfo().getBytes(UTF_8);
      headers.put("Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
    }
    headers.putAll(variables.pairs(FOR_ALL_SIGNALS + "HEADERS"));
    headers.putAll(variables.pairs(FOR_METRICS + "HEADERS"));

    resource.put("service.name", service);
    resource.put("service.version", version);
    // Without it, a backend would take the counters of all processes for one series.
    resource.put("service.instance.id", UUID.randomUUID().toString());
    resource.putAll(variables.pairs("OTEL_RESOURCE_ATTRIBUTES"));
    if (variables.has("OTEL_SERVICE_NAME")) {
      resource.put("service.name", variables.get("OTEL_SERVICE_NAME"));
    }

    interval = variables.millis("OTEL_METRIC_EXPORT_INTERVAL", Duration.ofMinutes(1));
    timeout = variables.millis(variables.nameOf("TIMEOUT"), Duration.ofSeconds(10));
    if (variables.word(FOR_METRICS + "TEMPORALITY_PREFERENCE").matches("delta|lowmemory")) {
      LOG.warn("ignoring {}TEMPORALITY_PREFERENCE: the pushed metrics are cumulative", FOR_METRICS);
    }
  }

  /**
   * Returns nothing if the metrics are not to be pushed.
   *
   * @param endpoint the setting, which may be empty
   * @param service the {@code service.name}, unless the environment has one
   */
  public static Optional<OtlpSettings> from(
      String endpoint, Map<String, String> environment, String service, String version) {
    Variables variables = new Variables(environment);
    String variable = variables.nameOf("ENDPOINT");
    if (endpoint.isEmpty() && !variables.has(variable)) {
      return Optional.empty();
    }
    if (variables.disablesExport()) {
      LOG.info("not pushing metrics, because of OTEL_SDK_DISABLED or OTEL_METRICS_EXPORTER");
      return Optional.empty();
    }
    Optional<URI> url =
        endpoint.isEmpty() ? urlIn(variables, variable) : Optional.of(urlOfSetting(endpoint));
    return url.map(it -> new OtlpSettings(it, variables, service, version));
  }

  /** Returns the collector's address without the parts of its URL that may hold a secret. */
  String address() {
    return url.getScheme() + "://" + url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort());
  }

  private static URI urlOfSetting(String endpoint) {
    return HttpUrls.parse(withMetricsPath(endpoint))
        .orElseThrow(
            () ->
                new InvalidSettingException(
                    "otlp.endpoint must be an http or https URL, such as http://localhost:4318,"
                        + " with no _ in its host"));
  }

  private static Optional<URI> urlIn(Variables variables, String name) {
    String protocol = variables.nameOf("PROTOCOL");
    if (variables.word(protocol).equals("grpc")) {
      LOG.warn(
          "not pushing metrics: {} is grpc, but treegame sends only http/protobuf; set"
              + " otlp.endpoint to the collector's HTTP port, which is usually 4318",
          protocol);
      return Optional.empty();
    }
    String text = variables.get(name);
    Optional<URI> url = HttpUrls.parse(name.startsWith(FOR_METRICS) ? text : withMetricsPath(text));
    if (url.isEmpty()) {
      LOG.warn("not pushing metrics: {} is not an http or https URL, or has a _ in its host", name);
    }
    return url;
  }

  private static String withMetricsPath(String base) {
    int query = base.contains("?") ? base.indexOf('?') : base.length();
    String path = base.substring(0, query).replaceFirst("/$", "");
    return path + (path.endsWith(METRICS_PATH) ? "" : METRICS_PATH) + base.substring(query);
  }
}
