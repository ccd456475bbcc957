package io.treegame.cli;

import io.treegame.batch.BatchJob;
import io.treegame.batch.Destination;
import io.treegame.batch.Format;
import io.treegame.batch.Inputs;
import io.treegame.batch.ProgressDisplay;
import io.treegame.batch.Summary;
import io.treegame.query.QuerySettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "solve",
    description = "Answers the queries in files or standard input, in order.",
    footer = {
      "  echo '[1,2,3,4,5,6,7,8,9,10,11] 11 3' | treegame solve --format plain",
      "  treegame solve queries.jsonl -o results.jsonl"
    })
final class SolveCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "No file, or -, is standard input.")
  private List<String> files = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Replaced only once the run is complete.")
  private @Nullable Path output;

  @Option(names = "--format", paramLabel = "json|plain|csv", description = "Default: json.")
  private Format format = Format.JSON;

  @Option(names = "--threads", paramLabel = "N", description = "Default: one a core.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Mixin private QueryOptions queryOptions = new QueryOptions();

  @Override
  public Integer call() throws IOException {
    Flags.requireRange("--threads", threads, 1, Long.MAX_VALUE);
    QuerySettings settings = queryOptions.settings();
    Inputs inputs = new Inputs(files, settings.maxBytes(), Exit::tell);
    boolean typed = inputs.includeStandardInput() && Flags.isTerminal(0);
    boolean showsResults = output == null && Flags.isTerminal(1);
    Summary summary;
    try (Destination destination = Destination.open(output, inputs)) {
      if (typed) {
        Exit.tell("type a query a line, such as [1,2,3] 3 1; end with Ctrl-D");
      }
      boolean showsBar = Flags.isTerminal(2) && !typed && !showsResults;
      ProgressDisplay progress = showsBar ? new ProgressDisplay(inputs) : null;
      try {
        summary = new BatchJob(inputs, destination, settings, format, Exit::reportBug).run(threads);
      } finally {
        if (progress != null) {
          progress.end();
        }
      }
    }
    if (output != null || (summary.seconds() >= 1 && !typed)) {
      Exit.tell(summary.line());
    }
    return summary.rejected() == 0 ? Exit.DONE : Exit.REJECTED;
  }
}
