package io.treegame.e2e;

import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.propagation.ContextPropagators;
import io.opentelemetry.instrumentation.kafkaclients.v2_6.KafkaTelemetry;
import io.opentelemetry.instrumentation.kafkaclients.v2_6.internal.OpenTelemetryConsumerInterceptor;
import io.opentelemetry.instrumentation.kafkaclients.v2_6.internal.OpenTelemetryProducerInterceptor;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.util.HashMap;
import java.util.Map;

/**
 * OpenTelemetry's interceptors, for a job process. They need a Java object among their settings,
 * which a settings file cannot hold, so these subclasses add it.
 */
public final class OpenTelemetryPlugins {
  private static final KafkaTelemetry TELEMETRY =
      KafkaTelemetry.create(
          OpenTelemetrySdk.builder()
              // Without a tracer provider the SDK makes no spans. This one exports them to nowhere.
              .setTracerProvider(
                  SdkTracerProvider.builder()
                      .addSpanProcessor(SimpleSpanProcessor.create(SpanExporter.composite()))
                      .build())
              .setPropagators(ContextPropagators.create(W3CTraceContextPropagator.getInstance()))
              .build());

  private OpenTelemetryPlugins() {}

  public static final class ForConsumer<K, V> extends OpenTelemetryConsumerInterceptor<K, V> {
    @Override
    public void configure(Map<String, ?> settings) {
      super.configure(merge(settings, TELEMETRY.consumerInterceptorConfigProperties()));
    }
  }

  public static final class ForProducer<K, V> extends OpenTelemetryProducerInterceptor<K, V> {
    @Override
    public void configure(Map<String, ?> settings) {
      super.configure(merge(settings, TELEMETRY.producerInterceptorConfigProperties()));
    }
  }

  private static Map<String, ?> merge(Map<String, ?> settings, Map<String, ?> added) {
    Map<String, Object> merged = new HashMap<>(settings);
    merged.putAll(added);
    return merged;
  }
}
