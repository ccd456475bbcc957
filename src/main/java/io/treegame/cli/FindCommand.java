package io.treegame.cli;

import io.treegame.audit.Search;
import io.treegame.output.JsonLines;
import io.treegame.output.UserText;
import io.treegame.scan.JobTopics;
import io.treegame.scan.TimeWindow;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "find",
    description = "Finds the queries with an id, a key or a source, and shows their results.",
    footer = "  treegame find q-123 --config job.properties --since 2026-03-01",
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:At least one query was found.",
      "1:None was found.",
      "2:A flag or setting is wrong.",
      "3:The topics could not be read."
    })
final class FindCommand extends TopicCommand {
  @Parameters(
      paramLabel = "TEXT",
      description = "A query's id, its record's key, or its source: topic-partition@offset.")
  private String text = "";

  @Mixin private IgnoredStart ignoredStart = new IgnoredStart();

  @Override
  int run(JobTopics job, TimeWindow window, JsonLines out) {
    ignoredStart.warnIfGiven();
    if (new Search(job, text, window).run(out)) {
      return Exit.DONE;
    }
    Exit.tell(
        "no query in %s has the id, key or source '%s'%s"
            .formatted(
                job.names().input(),
                UserText.shortened(text, 300),
                window.equals(TimeWindow.ALL) ? "" : " in that time"));
    return Exit.REJECTED;
  }
}
