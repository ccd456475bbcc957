package io.treegame.otlp;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Timer;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.micrometer.registry.otlp.OtlpConfig;
import io.micrometer.registry.otlp.OtlpMeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Pushes what {@code /metrics} shows, on a thread of its own. Each meter has a twin in Micrometer's
 * OTLP registry that reads it at the time of a push, so counting costs no more than without one.
 */
public final class MetricsPush implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(MetricsPush.class);
  private static final Duration LAST_PUSH_LIMIT = Duration.ofSeconds(2);

  private final OtlpMeterRegistry twins;

  public MetricsPush(PrometheusMeterRegistry source, OtlpSettings settings) {
    CollectorClient collector = new CollectorClient(settings);
    LatencyEncoder latency = new LatencyEncoder(source.getPrometheusRegistry());
    twins =
        OtlpMeterRegistry.builder(new Config(settings))
            .metricsSender(request -> collector.send(latency.addTo(request.getMetricsData())))
            .build();
    source.config().onMeterAdded(this::addTwin).onMeterRemoved(gone -> twins.remove(gone.getId()));
    source.forEachMeter(this::addTwin);
    LOG.info("pushing metrics to {} every {} ms", settings.address(), settings.interval.toMillis());
  }

  /** Pushes once more, but does not let a slow collector hold up the exit. */
  @Override
  public void close() {
    Thread last = new Thread(twins::close, "last-push");
    last.setDaemon(true);
    last.start();
    try {
      last.join(LAST_PUSH_LIMIT.toMillis());
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    if (last.isAlive()) {
      LOG.warn("the collector has not confirmed the last push of the metrics");
    }
  }

  private void addTwin(Meter meter) {
    Meter.Id id = meter.getId();
    if (meter instanceof Counter counter) {
      addCounter(counter, Counter::count);
    } else if (meter instanceof FunctionCounter counter) {
      addCounter(counter, FunctionCounter::count);
    } else if (meter instanceof Gauge gauge) {
      Gauge.builder(id.getName(), gauge, Gauge::value)
          .tags(id.getTags())
          .description(id.getDescription())
          .baseUnit(id.getBaseUnit())
          .register(twins);
    } else if (meter instanceof Timer timer) {
      FunctionTimer.builder(id.getName(), timer, Timer::count, it -> it.totalTime(SECONDS), SECONDS)
          .tags(id.getTags())
          .description(id.getDescription())
          .register(twins);
    }
  }

  private <T extends Meter> void addCounter(T counter, ToDoubleFunction<T> count) {
    Meter.Id id = counter.getId();
    FunctionCounter.builder(id.getName(), counter, count)
        .tags(id.getTags())
        .description(id.getDescription())
        .baseUnit(id.getBaseUnit())
        .register(twins);
  }

  /**
   * Gives Micrometer every option that it would otherwise read from the environment itself, where a
   * bad value would end the process. Micrometer may log these, so they hold no secret: {@link
   * CollectorClient} has the real URL and headers.
   */
  private record Config(OtlpSettings settings) implements OtlpConfig {
    @Override
    public @Nullable String get(String key) {
      return switch (key) {
        case "otlp.aggregationTemporality" -> "cumulative";
        case "otlp.baseTimeUnit" -> "seconds";
        case "otlp.compressionMode" -> "none";
        case "otlp.histogramFlavor" -> "explicit_bucket_histogram";
        // One request for all meters, since the latency is added to each request.
        case "otlp.batchSize" -> "1000000";
        default -> null;
      };
    }

    @Override
    public String url() {
      return settings.address();
    }

    @Override
    public Map<String, String> headers() {
      return Map.of();
    }

    @Override
    public Duration step() {
      return settings.interval;
    }

    @Override
    public Map<String, String> resourceAttributes() {
      return settings.resource;
    }
  }
}
