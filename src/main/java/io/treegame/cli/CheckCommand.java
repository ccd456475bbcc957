package io.treegame.cli;

import io.treegame.check.ClusterCheck;
import io.treegame.config.Settings;
import io.treegame.config.StreamSettings;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    description = "Tries everything that stream needs from Kafka, and consumes nothing.",
    footer = "  treegame check --config treegame.properties")
final class CheckCommand implements Callable<Integer> {
  @Mixin private SettingFlags flags = ClusterFlags.ofStream();

  @Option(
      names = "--create-topics",
      description = "Accept a missing topic if stream could create it. Nothing is created.")
  private boolean createTopics;

  @Option(names = "--until-end", description = "Has no effect, and is accepted as stream's flag.")
  private boolean untilEnd;

  @Mixin private SettingSources sources = new SettingSources();

  @Override
  public Integer call() {
    Settings settings = sources.load(flags);
    // A wrong value is an error also in a setting that no check uses, since stream would refuse it.
    Settings.definitions().values().forEach(settings::get);
    var unused = Monitoring.otlpSettings(settings, "treegame");
    StreamSettings stream = StreamSettings.from(settings, createTopics, untilEnd);
    return ClusterCheck.run(settings, stream, System.out) ? Exit.DONE : Exit.UNFINISHED;
  }
}
