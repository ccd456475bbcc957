package io.treegame.cli;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "stream",
    description = "Answers the queries on a Kafka topic, each exactly once.",
    footer = "  treegame stream --bootstrap-server localhost:9092 --create-topics")
final class StreamCommand implements Callable<Integer> {
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(17);

  @Option(
      names = "--bootstrap-server",
      paramLabel = "HOST:PORT",
      description = "Default: localhost:9092.")
  private @Nullable String bootstrapServer;

  @Option(names = "--input-topic", paramLabel = "TOPIC", description = "Default: treegame-queries.")
  private @Nullable String inputTopic;

  @Option(
      names = "--output-topic",
      paramLabel = "TOPIC",
      description = "Default: treegame-results.")
  private @Nullable String outputTopic;

  @Option(
      names = "--dlq-topic",
      paramLabel = "TOPIC",
      description = "For rejected records. Default: treegame-dlq.")
  private @Nullable String dlqTopic;

  @Option(
      names = "--group",
      paramLabel = "NAME",
      description = "Consumer group. Default: treegame.")
  private @Nullable String group;

  @Option(
      names = "--workers",
      paramLabel = "N",
      description = "Threads that share the partitions. Default: 1.")
  private @Nullable String workers;

  @Option(
      names = "--http-port",
      paramLabel = "PORT",
      description =
          "For the status page, metrics and probes; 0 takes any free port. Default: 9464.")
  private @Nullable String httpPort;

  @Option(names = "--create-topics", description = "Create the topics that are missing.")
  private boolean createTopics;

  @Option(names = "--until-end", description = "Exit once all that is there now is answered.")
  private boolean untilEnd;

  @Mixin private SettingSources sources = new SettingSources();

  @Override
  public Integer call() throws InterruptedException {
    Map<String, @Nullable String> flags = new HashMap<>();
    flags.put("kafka.bootstrap.servers", bootstrapServer);
    flags.put("input.topic", inputTopic);
    flags.put("output.topic", outputTopic);
    flags.put("dlq.topic", dlqTopic);
    flags.put("group", group);
    flags.put("workers", workers);
    flags.put("http.port", httpPort);
    CompletableFuture<Void> stopRequest = new CompletableFuture<>();
    Shutdown.onSignal(() -> stopRequest.complete(null), STOP_PATIENCE);
    Settings settings = sources.load(flags);
    try (MonitoredJob running =
        MonitoredJob.create(settings, settings.stream(createTopics, untilEnd))) {
      var unused = stopRequest.thenRun(running.job()::stop);
      LoggerFactory.getLogger(StreamCommand.class)
          .info("status page, /metrics and probes at {}/", running.monitor().url());
      running.job().run();
    }
    return Exit.DONE;
  }
}
