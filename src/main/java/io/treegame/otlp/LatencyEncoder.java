package io.treegame.otlp;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import java.io.IOException;
import java.util.concurrent.TimeUnit;

/**
 * Adds the job's latency histogram to a request that Micrometer has encoded.
 *
 * <p>Micrometer's own histograms cannot take counts that are already in buckets, only one sample at
 * a time. And its timers add up nanoseconds in a long, which a backlog of a few million records
 * that are an hour old would overflow.
 *
 * <p>The field numbers are those of OTLP's {@code metrics.proto}, whose names the comments give.
 */
final class LatencyEncoder {
  private static final String PROMETHEUS_NAME = "treegame_latency_seconds";
  private static final int CUMULATIVE = 2;

  private interface Fields {
    void writeTo(CodedOutputStream out) throws IOException;
  }

  private final PrometheusRegistry source;
  private final long startNanos = epochNanos();

  LatencyEncoder(PrometheusRegistry source) {
    this.source = source;
  }

  /** Returns the request unchanged in a process that has no such histogram. */
  byte[] addTo(byte[] request) throws IOException {
    for (MetricSnapshot snapshot : source.scrape(PROMETHEUS_NAME::equals)) {
      if (snapshot instanceof HistogramSnapshot latency) {
        // Micrometer's request has a single field, resource_metrics. In Protobuf, bytes that are
        // appended to a message add fields to it, so the histogram is appended to that one.
        CodedInputStream in = CodedInputStream.newInstance(request);
        in.readTag();
        ByteString scope = field(2, field(2, metric(latency))); // scope_metrics.metrics
        return field(1, in.readBytes().concat(scope)).toByteArray(); // resource_metrics
      }
    }
    return request;
  }

  private ByteString metric(HistogramSnapshot latency) throws IOException {
    ByteString histogram =
        encode(
            out -> {
              out.writeBytes(1, dataPoint(latency.getDataPoints().get(0))); // data_points
              out.writeEnum(2, CUMULATIVE); // aggregation_temporality
            });
    return encode(
        out -> {
          out.writeString(1, "treegame.latency"); // name
          out.writeString(2, String.valueOf(latency.getMetadata().getHelp())); // description
          out.writeString(3, "s"); // unit
          out.writeBytes(9, histogram); // histogram
        });
  }

  private ByteString dataPoint(HistogramDataPointSnapshot point) throws IOException {
    ClassicHistogramBuckets buckets = point.getClassicBuckets();
    ByteString counts =
        encode(
            out -> {
              for (int i = 0; i < buckets.size(); i++) {
                out.writeFixed64NoTag(buckets.getCount(i));
              }
            });
    ByteString bounds =
        encode(
            out -> {
              // OTLP leaves out the last bound, which is infinite.
              for (int i = 0; i < buckets.size() - 1; i++) {
                out.writeDoubleNoTag(buckets.getUpperBound(i));
              }
            });
    return encode(
        out -> {
          out.writeFixed64(2, startNanos); // start_time_unix_nano
          out.writeFixed64(3, epochNanos()); // time_unix_nano
          out.writeFixed64(4, point.getCount()); // count
          out.writeDouble(5, point.getSum()); // sum
          out.writeBytes(6, counts); // bucket_counts
          out.writeBytes(7, bounds); // explicit_bounds
        });
  }

  private static ByteString field(int number, ByteString message) throws IOException {
    return encode(out -> out.writeBytes(number, message));
  }

  private static ByteString encode(Fields fields) throws IOException {
    ByteString.Output bytes = ByteString.newOutput();
    CodedOutputStream out = CodedOutputStream.newInstance(bytes);
    fields.writeTo(out);
    out.flush();
    return bytes.toByteString();
  }

  private static long epochNanos() {
    return TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis());
  }
}
