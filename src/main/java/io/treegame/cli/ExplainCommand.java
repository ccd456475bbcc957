package io.treegame.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.batch.Destination;
import io.treegame.batch.FirstQuery;
import io.treegame.picture.DotPicture;
import io.treegame.picture.Game;
import io.treegame.picture.SvgPicture;
import io.treegame.picture.TextPicture;
import io.treegame.query.Answerer;
import io.treegame.query.ErrorCode;
import io.treegame.query.Output;
import io.treegame.query.QuerySettings;
import io.treegame.query.Result;
import io.treegame.stream.InvalidSettingException;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "explain",
    description = "Draws one game, with the reasoning.",
    footer = {
      "  treegame explain '[1,2,3,4,5,6,7,8,9,10,11] 11 3'",
      "  treegame explain -o game.svg < query.json"
    })
final class ExplainCommand implements Callable<Integer> {
  @Parameters(paramLabel = "QUERY", description = "In any spelling. None, or -, is standard input.")
  private List<String> words = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "FILE.svg, or FILE.dot for Graphviz.")
  private @Nullable Path output;

  @Mixin private QueryOptions queryOptions = new QueryOptions();

  @Override
  public Integer call() throws IOException {
    Function<Game, String> painter = painter();
    QuerySettings settings = queryOptions.settings();
    String query = String.join(" ", words);
    boolean standardInput = words.isEmpty() || query.equals("-");
    if (standardInput && Flags.isTerminal(0)) {
      Exit.tell("type a query, such as [1,2,3] 3 1; end with Ctrl-D");
    }
    InputStream in = standardInput ? System.in : new ByteArrayInputStream(query.getBytes(UTF_8));
    Result result =
        FirstQuery.answer(in, settings.maxBytes(), new Answerer(settings, Exit::reportBug));
    ErrorCode error = result.error();
    if (error != null) {
      String hint = new File(query).isFile() ? "; to read a file, write < before its name" : "";
      Exit.tell(result.message() + " (" + error.label() + ")" + hint);
      return Exit.REJECTED;
    }
    try (Destination destination =
        output == null ? Destination.standardOutput() : Destination.open(output)) {
      destination.write(
          new Output().add(painter.apply(new Game(result.tree(), result.x(), result.y()))));
      destination.complete();
    }
    return Exit.DONE;
  }

  private Function<Game, String> painter() {
    if (output == null) {
      boolean coloured =
          Flags.isTerminal(1)
              && System.getenv().getOrDefault("NO_COLOR", "").isEmpty()
              && !"dumb".equals(System.getenv("TERM"));
      return game -> TextPicture.draw(game, coloured);
    }
    String name = output.toString().toLowerCase(Locale.ROOT);
    if (!name.endsWith(".svg") && !name.endsWith(".dot")) {
      throw new InvalidSettingException("-o is " + output + ", but must end in .svg or .dot");
    }
    return name.endsWith(".svg") ? SvgPicture::draw : DotPicture::draw;
  }
}
