package io.treegame.cli;

import io.treegame.batch.UnusableFileException;
import io.treegame.config.StreamSettings;
import io.treegame.config.Topics;
import io.treegame.dlq.EditedLetters;
import io.treegame.dlq.LetterFilter;
import io.treegame.dlq.Replay;
import io.treegame.dlq.ReplayReport;
import io.treegame.output.JsonLines;
import io.treegame.scan.JobTopics;
import io.treegame.scan.TimeWindow;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "replay",
    description = "Sends the dead letters that no earlier replay has sent to the input topic.",
    footer = {
      "  treegame dlq replay --dry-run",
      "  treegame dlq replay --code orphan_node --since 2026-03-01",
      "  treegame dlq replay --from-file fixed.jsonl"
    },
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Every letter was replayed, or there was none.",
      "1:At least one letter cannot be replayed. The others were.",
      "2:A flag, a setting or a line of the file is wrong.",
      "3:The run could not finish. The next one goes on where it stopped."
    })
final class DlqReplayCommand extends TopicCommand {
  @Mixin private CodeOption code = new CodeOption();

  @Option(
      names = "--dry-run",
      description =
          "Print the letters that would be replayed, count how many would be rejected again, and"
              + " change nothing.")
  private boolean dryRun;

  @Option(
      names = "--from-file",
      paramLabel = "FILE",
      description =
          "Send only the letters in this edited output of dlq list, as it has them. - is standard"
              + " input.")
  private @Nullable Path file;

  @Option(names = "--again", description = "Also send the letters that were replayed before.")
  private boolean again;

  @Override
  int run(JobTopics job, TimeWindow window, JsonLines out) throws IOException {
    LetterFilter filter = new LetterFilter(job, code.code(), window);
    var choice = new Replay.Choice(filter, file == null ? null : read(file), again);
    ReplayReport report = new ReplayReport(Exit::tell);
    try (Replay replay = new Replay(job, choice, report);
        out) {
      if (dryRun) {
        replay.rehearse(out);
      } else {
        replay.run();
      }
    }
    report.finish(dryRun ? "would replay" : "replayed", job.names().input());
    return report.hasFailures() ? Exit.REJECTED : Exit.DONE;
  }

  @Override
  String operationsOn(String topic, Topics topics) {
    if (topic.equals(topics.receipts())) {
      return "Read, Write and Create";
    }
    return topic.equals(topics.input()) ? "Write, and Read for omitted values," : "Read";
  }

  @Override
  String groupAcl(StreamSettings settings) {
    return "Read on group " + Replay.groupFor(settings);
  }

  private static EditedLetters read(Path file) throws UnusableFileException {
    boolean isStandardInput = file.toString().equals("-");
    try (InputStream in = isStandardInput ? System.in : new FileInputStream(file.toFile())) {
      return EditedLetters.read(in, isStandardInput ? "standard input" : file.toString());
    } catch (IOException failure) {
      throw new UnusableFileException("cannot read " + failure.getMessage());
    }
  }
}
