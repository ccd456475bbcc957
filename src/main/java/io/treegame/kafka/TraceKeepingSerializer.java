package io.treegame.kafka;

import static java.nio.charset.StandardCharsets.US_ASCII;

import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a record in the trace that its W3C {@code traceparent} header names. A tracing interceptor
 * that finds no current span starts a new trace, and overwrites the header. The serializer is the
 * only code of ours that runs after the interceptors, so it puts the header back.
 *
 * <p>It serves one producer, which one thread uses.
 */
final class TraceKeepingSerializer extends ByteArraySerializer {
  private static final String TRACEPARENT = "traceparent";

  private @Nullable Header original;

  /** Call this with each record's headers just before it is sent. */
  void remember(Headers headers) {
    original = headers.lastHeader(TRACEPARENT);
  }

  @Override
  public byte[] serialize(String topic, Headers headers, byte[] value) {
    if (original != null && !traceId(original).equals(traceId(headers.lastHeader(TRACEPARENT)))) {
      headers.remove(TRACEPARENT).add(original);
    }
    return value;
  }

  /** The header reads VERSION-TRACE-SPAN-FLAGS. Returns "" if it is missing or too short. */
  private static String traceId(@Nullable Header header) {
    byte[] value = header == null ? null : header.value();
    return value == null || value.length < 35 ? "" : new String(value, 3, 32, US_ASCII);
  }
}
