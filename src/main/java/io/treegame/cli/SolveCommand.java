package io.treegame.cli;

import io.treegame.batch.BatchJob;
import io.treegame.batch.BatchSummary;
import io.treegame.batch.Destination;
import io.treegame.batch.Format;
import io.treegame.batch.Inputs;
import io.treegame.batch.InterruptWitness;
import io.treegame.batch.Output;
import io.treegame.batch.OutputFolder;
import io.treegame.batch.ProgressDisplay;
import io.treegame.batch.ResultWriter;
import io.treegame.batch.SingleOutput;
import io.treegame.config.InvalidSettingException;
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
      "  treegame solve exports/ --output-dir results/",
      "",
      "root is the tree in level order, and x is the node that red takes first. The",
      "second example is the same query as text: the tree, its number of nodes, and x."
    },
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Every query was answered.",
      "1:At least one query was rejected. The others were answered.",
      "2:A flag is wrong, or a file cannot be opened.",
      "3:The run could not finish, for example because the disk is full or an input is cut off."
    })
final class SolveCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      description =
          "Files of queries, or folders of them: JSON, text or CSV, plain or compressed, Parquet or"
              + " Avro. With no file, or with -, reads standard input.")
  private List<String> files = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "Write the results to this file instead of standard output. An existing file is replaced"
              + " only when the run is complete.")
  private @Nullable Path output;

  @Option(
      names = "--output-dir",
      paramLabel = "DIR",
      description =
          "Write one result file for each input file into this folder, and _SUCCESS at the end. A"
              + " rerun skips the files that are unchanged.")
  private @Nullable Path outputFolder;

  @Option(
      names = "--format",
      paramLabel = "json|plain|csv|parquet",
      description =
          "How to write each result: as a JSON line, as true or false for whether blue wins, or as"
              + " a row of CSV or Parquet. Default: csv or parquet if the name after -o ends in"
              + " that, and otherwise json.")
  private @Nullable Format givenFormat;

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

  private final ProgressDisplay display = new ProgressDisplay("solving", Exit::tell);

  /** Returns the command as it is without any flag. */
  static SolveCommand of(List<String> files) {
    SolveCommand command = new SolveCommand();
    command.files = files;
    return command;
  }

  @Override
  public Integer call() throws IOException {
    Flags.requireRange("--threads", threads, 1, Long.MAX_VALUE);
    if (outputFolder != null && output != null) {
      throw new InvalidSettingException("give either --output-dir or -o");
    }
    if (outputFolder != null && outputFolder.toString().matches("-?")) {
      throw new InvalidSettingException("--output-dir needs the name of a folder");
    }
    if (format() == Format.PARQUET && writesToTerminal()) {
      throw new InvalidSettingException("Parquet is binary, and not for a terminal; add -o FILE");
    }
    QuerySettings settings = QueryOptions.settings(flags);
    Inputs inputs = inputOptions.open(files, settings, withSource, display::tell);
    BatchSummary summary =
        outputFolder == null ? solveToFile(inputs, settings) : solveToFolder(inputs, outputFolder);
    return summary.rejected() == 0 ? Exit.DONE : Exit.REJECTED;
  }

  private BatchSummary solveToFolder(Inputs inputs, Path folder) throws IOException {
    try (Output results = OutputFolder.open(folder, inputs, format(), withTurn, Version.NAME)) {
      BatchSummary summary = solve(inputs, results, false);
      Exit.tell(summary.line());
      results.complete();
      return summary;
    }
  }

  private BatchSummary solveToFile(Inputs inputs, QuerySettings settings) throws IOException {
    boolean typed = inputs.includeStandardInput() && Flags.isTerminal(0);
    ResultWriter writer = format().writer(withTurn, withSource, settings.keep());
    try (Destination destination = Destination.open(output, inputs);
        InterruptWitness witness =
            destination.isAtomic() && inputs.includePipe() ? new InterruptWitness() : null;
        Output results = new SingleOutput(destination, writer)) {
      if (output != null) {
        format().warningFor(output).ifPresent(Exit::tell);
      }
      if (typed) {
        Exit.tell(InputOptions.PROMPT);
      }
      BatchSummary summary = solve(inputs, results, typed || writesToTerminal());
      if (witness != null) {
        witness.requireNoSignal();
      }
      if (summary.unreadable() != null && destination.replacesFile()) {
        Exit.tell(
            "no query could be read, so the output file is unchanged; " + summary.unreadable());
        return summary;
      }
      results.complete();
      if (output != null || summary.emptyRows() > 0 || (summary.seconds() >= 1 && !typed)) {
        Exit.tell(summary.line());
      }
      return summary;
    }
  }

  private BatchSummary solve(Inputs inputs, Output results, boolean usesTerminal)
      throws IOException {
    if (!Flags.isTerminal(2)) {
      display.startLog(inputs.progress());
    } else if (!usesTerminal) {
      display.startBar(inputs.progress());
    }
    BatchSummary summary;
    try {
      summary = new BatchJob(inputs, results, Exit::reportBug).run(threads);
    } finally {
      display.end();
    }
    if (format() == Format.CSV && !withTurn && summary.hasMoves()) {
      Exit.tell("some queries list moves; add --with-turn to get their turn and next move");
    }
    InputOptions.warnOfNeverKept(summary.neverKept());
    return summary;
  }

  private Format format() {
    return givenFormat == null ? Format.of(output) : givenFormat;
  }

  private boolean writesToTerminal() {
    boolean standard = output == null || output.toString().matches("-|/dev/stdout");
    return outputFolder == null && standard && Flags.isTerminal(1);
  }
}
