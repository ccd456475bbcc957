package io.treegame.cli;

import io.treegame.config.InvalidSettingException;
import io.treegame.config.Settings;
import io.treegame.config.StreamSettings;
import io.treegame.demo.Demo;
import io.treegame.demo.LocalBroker;
import io.treegame.kafka.KafkaSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = "Runs the stream job on a real local Kafka broker, then cleans up.",
    footer = "  treegame demo --keep")
final class DemoCommand implements Callable<Integer> {
  @Option(
      names = "--keep",
      description = "Keep the broker and the job running, under load, until Ctrl-C.")
  private boolean keep;

  @Override
  public Integer call() throws IOException, InterruptedException, ExecutionException {
    Path home = Path.of(System.getProperty("treegame.home", "."));
    if (!Files.isDirectory(home.resolve("broker"))) {
      throw new InvalidSettingException(
          "this installation has no local broker, which the demo needs");
    }
    System.setProperty("treegame.log.level", "error");
    try (LocalBroker broker =
        new LocalBroker(LocalBroker.classPathIn(home), List.of("-XX:TieredStopAtLevel=1"))) {
      Shutdown.onSignal(() -> cleanUp(broker), Duration.ZERO, Exit.DONE);
      System.err.println("Starting a local Kafka broker at " + broker.address() + " ...");
      // Limit retention, so that --keep can run for days without filling the disk.
      broker.set("log.retention.bytes", "50000000").set("log.segment.bytes", "25000000").start();
      perform(broker.address());
    } catch (IOException | RuntimeException failure) {
      // Ctrl-C also stops the broker process, so the failures of its clients are then expected.
      if (!Shutdown.wasSignalled()) {
        throw failure;
      }
    }
    System.err.println("Stopped the broker and removed its files.");
    return Exit.DONE;
  }

  private void perform(String broker) throws InterruptedException, ExecutionException {
    Settings settings = new Settings(Map.of("kafka.bootstrap.servers", broker, "http.port", "0"));
    StreamSettings streamSettings = StreamSettings.from(settings, true, false);
    try (MonitoredJob monitored =
        MonitoredJob.create(settings, streamSettings, Monitoring.newRegistry())) {
      System.err.println(
          "Starting the stream job, with its status page at "
              + monitored.monitor().url()
              + "/ ...");
      FutureTask<Boolean> running =
          new FutureTask<>(
              () -> {
                monitored.job().run();
                return true;
              });
      new Thread(running, "job").start();
      Demo demo =
          new Demo(
              streamSettings.topics(),
              KafkaSettings.from(settings),
              monitored.job(),
              running,
              System.out,
              System.err);
      try {
        demo.perform();
        if (keep) {
          demo.keepGoing(monitored.monitor().url());
        }
      } finally {
        monitored.job().stop();
        // If the job has failed, this throws the job's exception, which names the cause better than
        // the demo's own.
        running.get();
      }
    }
  }

  private static void cleanUp(LocalBroker broker) {
    try {
      broker.close();
    } catch (IOException failure) {
      Exit.tell("could not remove the broker's files: " + failure.getMessage());
    }
  }
}
