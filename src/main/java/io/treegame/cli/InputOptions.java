package io.treegame.cli;

import io.treegame.batch.Inputs;
import io.treegame.batch.read.InputFormat;
import io.treegame.query.QuerySettings;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Option;

/** The flag that says how to read files of queries. */
final class InputOptions {
  static final String PROMPT = "type one query on each line, such as [1,2,3] 3 1; end with Ctrl-D";

  @Option(
      names = "--input-format",
      paramLabel = "auto|lines|json|csv|text",
      description =
          "How to find the queries: one on each line, as JSON documents, as the rows of a table, or"
              + " in pasted text, which may hold lines and JSON too. Default: auto, which is csv if"
              + " there is a header, and otherwise text.")
  private InputFormat format = InputFormat.AUTO;

  Inputs open(
      List<String> files, QuerySettings settings, boolean withSource, Consumer<String> warnings)
      throws IOException {
    return new Inputs(
        files, new Inputs.Options(format, settings, withSource, Flags.isTerminal(0)), warnings);
  }

  static void warnOfNeverKept(List<String> names) {
    for (String name : names) {
      Exit.tell("no query has the field '" + name + "' that --keep names");
    }
  }
}
