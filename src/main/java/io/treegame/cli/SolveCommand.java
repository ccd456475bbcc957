package io.treegame.cli;

import io.treegame.batch.BatchJob;
import io.treegame.batch.BatchSummary;
import io.treegame.batch.Destination;
import io.treegame.batch.Format;
import io.treegame.batch.Inputs;
import io.treegame.batch.InterruptWitness;
import io.treegame.batch.ProgressDisplay;
import io.treegame.batch.ResultWriter;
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
      "  echo '{\"id\":\"a\",\"root\":[1,2,3,4,5,6,7,8,9,10,11],\"x\":3}' | treegame solve",
      "  echo '[1,2,3,4,5,6,7,8,9,10,11] 11 3' | treegame solve --format plain",
      "  treegame solve queries.jsonl -o results.jsonl",
      "",
      "root is the tree in level order, and x is the node that red takes first. The",
      "second example is the same query as text: the tree, its number of nodes, and x."
    },
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Every query was answered.",
      "1:At least one query was rejected. The others were answered.",
      "2:A flag is wrong, or a file cannot be opened.",
      "3:The run could not finish, for example because the disk is full."
    })
final class SolveCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      description =
          "Files of queries: JSON, text or CSV, plain or compressed. With no file, or with -, reads"
              + " standard input.")
  private List<String> files = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "Write the results to this file instead of standard output. An existing file is replaced"
              + " only when the run is complete.")
  private @Nullable Path output;

  @Option(
      names = "--format",
      paramLabel = "json|plain|csv",
      description =
          "How to write each result: as a JSON line, as true or false for whether blue wins, or as"
              + " a CSV row. Default: json.")
  private Format format = Format.JSON;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "How many threads solve queries. Default: one for each core.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--with-source",
      description = "Add the file and the line of its query to every answer.")
  private boolean withSource;

  @Option(
      names = "--with-turn",
      description = "Add the columns winner, turn and next to CSV output.")
  private boolean withTurn;

  @Mixin private InputOptions inputOptions = new InputOptions();

  @Mixin private SettingFlags flags = QueryOptions.flags();

  @Override
  public Integer call() throws IOException {
    Flags.requireRange("--threads", threads, 1, Long.MAX_VALUE);
    QuerySettings settings = QueryOptions.settings(flags);
    Inputs inputs = inputOptions.open(files, settings, withSource, Exit::tell);
    boolean typed = inputs.includeStandardInput() && Flags.isTerminal(0);
    BatchSummary summary;
    try (Destination destination = Destination.open(output, inputs);
        InterruptWitness witness =
            destination.isAtomic() && inputs.includePipe() ? new InterruptWitness() : null) {
      if (output != null) {
        format.warningFor(output).ifPresent(Exit::tell);
      }
      if (typed) {
        Exit.tell("type one query on each line, such as [1,2,3] 3 1; end with Ctrl-D");
      }
      summary = solve(inputs, destination, settings, typed);
      if (witness != null) {
        witness.requireNoSignal();
      }
      if (summary.unreadable() != null && destination.replacesFile()) {
        Exit.tell(
            "no query could be read, so the output file is unchanged; " + summary.unreadable());
        return Exit.REJECTED;
      }
      destination.complete();
    }
    if (output != null || summary.emptyRows() > 0 || (summary.seconds() >= 1 && !typed)) {
      Exit.tell(summary.line());
    }
    return summary.rejected() == 0 ? Exit.DONE : Exit.REJECTED;
  }

  private BatchSummary solve(
      Inputs inputs, Destination destination, QuerySettings settings, boolean typed)
      throws IOException {
    boolean showsResults = output == null && Flags.isTerminal(1);
    boolean showsBar = Flags.isTerminal(2) && !typed && !showsResults;
    ProgressDisplay progress = showsBar ? new ProgressDisplay("solving", inputs) : null;
    ResultWriter writer = new ResultWriter(format, withTurn, withSource, settings.keep());
    try {
      return new BatchJob(inputs, destination, settings, writer, Exit::reportBug).run(threads);
    } finally {
      if (progress != null) {
        progress.end();
      }
      if (writer.omittedTurn()) {
        Exit.tell("some queries list moves; add --with-turn to get their turn and next move");
      }
    }
  }
}
