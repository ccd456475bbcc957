package io.treegame.cli;

import io.treegame.dlq.LetterFilter;
import io.treegame.dlq.LetterList;
import io.treegame.output.JsonLines;
import io.treegame.scan.JobTopics;
import io.treegame.scan.TimeWindow;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "list",
    description = "Prints one line of JSON for each dead letter, replayed or not.",
    footer = "  treegame dlq list --code even_n --since 2026-03-01T08:00:00Z")
final class DlqListCommand extends TopicCommand {
  @Mixin private CodeOption code = new CodeOption();

  @Override
  int run(JobTopics job, TimeWindow window, JsonLines out) {
    LetterList.print(job, new LetterFilter(job, code.code(), window), out);
    return Exit.DONE;
  }
}
