package io.treegame.otlp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads environment variables as OpenTelemetry defines them. An empty one counts as unset. */
final class Variables {
  static final String FOR_ALL_SIGNALS = "OTEL_EXPORTER_OTLP_";
  static final String FOR_METRICS = FOR_ALL_SIGNALS + "METRICS_";

  private static final Logger LOG = LoggerFactory.getLogger(Variables.class);

  private final Map<String, String> environment;

  Variables(Map<String, String> environment) {
    this.environment = environment;
  }

  String get(String name) {
    return environment.getOrDefault(name, "").strip();
  }

  boolean has(String name) {
    return !get(name).isEmpty();
  }

  String word(String name) {
    return get(name).toLowerCase(Locale.ROOT);
  }

  /** Returns the variable that decides an option of the exporter: the one for metrics, if set. */
  String nameOf(String option) {
    return (has(FOR_METRICS + option) ? FOR_METRICS : FOR_ALL_SIGNALS) + option;
  }

  boolean disablesExport() {
    String exporters = word("OTEL_METRICS_EXPORTER");
    return word("OTEL_SDK_DISABLED").equals("true")
        || (!exporters.isEmpty()
            && Stream.of(exporters.split(",")).map(String::strip).noneMatch("otlp"::equals));
  }

  Duration millis(String name, Duration fallback) {
    if (get(name).matches("[1-9]\\d{0,8}")) {
      return Duration.ofMillis(Long.parseLong(get(name)));
    }
    if (has(name)) {
      LOG.warn("ignoring {}, which is not a positive number of milliseconds", name);
    }
    return fallback;
  }

  /** Reads {@code key=value,key=value}, where a value may be percent-encoded. */
  Map<String, String> pairs(String name) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String entry : get(name).split(",", -1)) {
      String[] parts = entry.split("=", 2);
      if (parts.length == 2 && !parts[0].isBlank()) {
        pairs.put(parts[0].strip(), decoded(parts[1].strip()));
      } else if (!entry.isBlank()) {
        LOG.warn("ignoring an entry of {} that is not KEY=VALUE", name);
      }
    }
    return pairs;
  }

  private static String decoded(String value) {
    try {
      // The decoder is made for forms, where + is a space. In a base64 token it is not.
      return URLDecoder.decode(value.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException notEncoded) {
      return value;
    }
  }
}
