package io.treegame.cli;

import io.treegame.batch.Destination;
import io.treegame.config.Settings;
import io.treegame.config.StreamSettings;
import io.treegame.dlq.DeadLetterTopic;
import io.treegame.dlq.LetterPrinter;
import io.treegame.dlq.ReplayReport;
import io.treegame.kafka.KafkaSettings;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "replay",
    description = "Sends the dead letters that no earlier replay has sent to the input topic.",
    footer = {"  treegame dlq replay --dry-run", "  treegame dlq replay --code orphan_node"},
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Every letter was replayed, or there was none.",
      "1:At least one letter cannot be replayed. The others were.",
      "2:A flag or setting is wrong.",
      "3:The run could not finish. The next one goes on where it stopped."
    })
final class DlqReplayCommand implements Callable<Integer> {
  @Mixin private DlqOptions options = new DlqOptions();

  @Option(
      names = "--dry-run",
      description = "Print the letters that would be replayed, and change nothing.")
  private boolean dryRun;

  @Mixin private SettingFlags flags = ClusterFlags.ofJob();
  @Mixin private SettingSources sources = new SettingSources();

  @Override
  public Integer call() throws IOException {
    String code = options.code();
    Settings settings = sources.load(flags);
    StreamSettings job = StreamSettings.from(settings, false, false);
    DeadLetterTopic letters = new DeadLetterTopic(KafkaSettings.from(settings), job);
    ReplayReport report = new ReplayReport(Exit::tell);
    if (dryRun) {
      letters.dryRun(code, new LetterPrinter(Destination.standardOutput()::write), report);
    } else {
      letters.replay(code, report);
    }
    Exit.tell((dryRun ? "would replay " : "replayed ") + report.summary(job.topics().input()));
    return report.hasFailures() ? Exit.REJECTED : Exit.DONE;
  }
}
