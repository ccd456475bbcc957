package io.treegame.cli;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.treegame.config.Settings;
import io.treegame.config.StreamSettings;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "stream",
    description = "Answers the queries on a Kafka topic, each exactly once.",
    footer = "  treegame stream --bootstrap-server localhost:9092 --create-topics")
final class StreamCommand implements Callable<Integer> {

  @Mixin private SettingFlags flags = ClusterFlags.ofStream();

  @Option(names = "--create-topics", description = "Create the topics that are missing.")
  private boolean createTopics;

  @Option(
      names = "--until-end",
      description =
          "Exit after answering the queries that are on the topic at the start. If it is stopped"
              + " before that, the exit code is 3.")
  private boolean untilEnd;

  @Mixin private SettingSources sources = new SettingSources();

  @Override
  public Integer call() throws InterruptedException {
    CompletableFuture<Void> stopRequest = new CompletableFuture<>();
    Shutdown.onSignal(
        () -> stopRequest.complete(null),
        Shutdown.STOP_TIMEOUT,
        untilEnd ? Exit.UNFINISHED : Exit.DONE);
    Settings settings = sources.load(flags, Version::log);
    StreamSettings streamSettings = StreamSettings.from(settings, createTopics, untilEnd);
    PrometheusMeterRegistry registry = Monitoring.newRegistry();
    Runnable endPush = Monitoring.startPush(registry, settings, "treegame");
    try (MonitoredJob running = MonitoredJob.create(settings, streamSettings, registry)) {
      var unused = stopRequest.thenRun(running.job()::stop);
      LoggerFactory.getLogger(StreamCommand.class)
          .info("status page, /metrics and probes at {}/", running.monitor().url());
      running.job().run();
    } finally {
      endPush.run();
    }
    return Exit.DONE;
  }
}
