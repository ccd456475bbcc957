package io.treegame.cli;

import io.treegame.audit.Audit;
import io.treegame.batch.Destination;
import io.treegame.output.JsonLines;
import io.treegame.scan.JobTopics;
import io.treegame.scan.TimeWindow;
import java.io.UncheckedIOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "audit",
    description = "Checks that each query on the input topic has exactly one result.",
    footer = "  treegame audit --config job.properties --since 2026-03-01 --until 2026-03-08",
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:No result is missing or repeated. The last line counts those that cannot be checked.",
      "1:At least one is missing or repeated.",
      "2:A flag or setting is wrong.",
      "3:The topics could not be read."
    })
final class AuditCommand extends TopicCommand {
  @Mixin private IgnoredStart ignoredStart = new IgnoredStart();

  @Override
  int run(JobTopics job, TimeWindow window, JsonLines out) {
    ignoredStart.warnIfGiven();
    Audit audit = new Audit(job, window);
    try (out) {
      audit.run(out);
    } catch (UncheckedIOException failure) {
      // A reader such as head may leave early, and that must not make a failed audit pass.
      if (!(failure.getCause() instanceof Destination.ClosedPipeException)) {
        throw failure;
      }
    }
    return audit.hasFoundFaults() ? Exit.REJECTED : Exit.DONE;
  }
}
