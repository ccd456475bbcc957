package io.treegame.cli;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.treegame.config.Setting;
import io.treegame.config.Settings;
import io.treegame.serve.QueryServer;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "serve",
    description = "Answers queries over HTTP, without Kafka, and serves a page to play on.",
    footer = {
      "  treegame serve",
      "  curl -d '{\"root\":[1,2,3,4,5,6,7,8,9,10,11],\"x\":3}' 127.0.0.1:8080/v1/solve"
    })
final class ServeCommand implements Callable<Integer> {

  /** Its default differs from the stream job's, so that both can run on one machine. */
  private static final Setting<Integer> PORT =
      new Setting<>(
          Settings.HTTP_PORT.key(),
          Settings.HTTP_PORT.type(),
          "8080",
          "The port to listen on. 0 takes any free port.");

  @Mixin
  private SettingFlags flags =
      QueryOptions.flags().add("--http-port", PORT).add("--http-host", Settings.HTTP_HOST);

  @Mixin private SettingSources sources = new SettingSources();

  @Override
  public Integer call() {
    CompletableFuture<Void> stopRequest = new CompletableFuture<>();
    Shutdown.onSignal(() -> stopRequest.complete(null), Shutdown.STOP_TIMEOUT, Exit.DONE);
    Settings settings = sources.load(flags, Version::log);
    Logger log = LoggerFactory.getLogger(ServeCommand.class);
    PrometheusMeterRegistry registry = Monitoring.newRegistry();
    Runnable endPush = Monitoring.startPush(registry, settings, "treegame-serve");
    try (QueryServer server = start(settings, registry)) {
      log.info("the game, POST /v1/solve, /metrics and probes at {}/", server.url());
      stopRequest.join();
    } finally {
      endPush.run();
    }
    log.info("stopped");
    return Exit.DONE;
  }

  private static QueryServer start(Settings settings, PrometheusMeterRegistry registry) {
    String host = settings.get(Settings.HTTP_HOST);
    int port = settings.get(PORT);
    try {
      return new QueryServer(
          host,
          port,
          Settings.forQueries(settings::get),
          registry,
          Version.NUMBER,
          Exit::reportBug);
    } catch (IOException failure) {
      throw Monitoring.cannotListen(host, port, failure);
    }
  }
}
