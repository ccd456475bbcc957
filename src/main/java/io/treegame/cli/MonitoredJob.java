package io.treegame.cli;

import io.micrometer.core.instrument.Clock;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.treegame.config.Settings;
import io.treegame.config.StreamSettings;
import io.treegame.config.Topics;
import io.treegame.http.JobInfo;
import io.treegame.http.MonitorServer;
import io.treegame.kafka.KafkaSettings;
import io.treegame.stream.StreamJob;
import java.io.IOException;
import java.util.function.Supplier;

/** The stream job, joined to the HTTP server that reports on it. */
record MonitoredJob(StreamJob job, MonitorServer monitor) implements AutoCloseable {
  static MonitoredJob create(
      Settings settings, StreamSettings streamSettings, PrometheusMeterRegistry registry) {
    String host = settings.get(Settings.HTTP_HOST);
    int port = settings.get(Settings.HTTP_PORT);
    StreamJob job =
        new StreamJob(streamSettings, KafkaSettings.from(settings), registry, Clock.SYSTEM);

    Topics topics = streamSettings.topics();
    Supplier<JobInfo> info =
        () ->
            new JobInfo(
                Version.NUMBER,
                Version.COMMIT,
                streamSettings.group(),
                topics.input(),
                topics.output(),
                topics.dlq(),
                job.latestRejections().newestFirst());
    try {
      return new MonitoredJob(
          job, new MonitorServer(host, port, registry, job::whyNotReady, job::whyNotLive, info));
    } catch (IOException failure) {
      throw Monitoring.cannotListen(host, port, failure);
    }
  }

  @Override
  public void close() {
    monitor.close();
  }
}
