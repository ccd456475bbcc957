package io.treegame.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.batch.Destination;
import io.treegame.batch.FirstQuery;
import io.treegame.batch.read.Input;
import io.treegame.batch.read.InputFormat;
import io.treegame.config.InvalidSettingException;
import io.treegame.explain.DotPicture;
import io.treegame.explain.Game;
import io.treegame.explain.SvgPicture;
import io.treegame.explain.TextPicture;
import io.treegame.output.ByteBuilder;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.QuerySettings;
import java.io.File;
import java.io.IOException;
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
  @Parameters(
      paramLabel = "QUERY",
      description = "The query, as JSON or text. With no query, or with -, reads standard input.")
  private List<String> words = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "Write the picture to FILE.svg, or to FILE.dot for Graphviz, instead of drawing it as"
              + " text.")
  private @Nullable Path output;

  @Mixin private SettingFlags flags = QueryOptions.flags();

  @Override
  public Integer call() throws IOException {
    Function<Game, String> renderer = renderer();
    QuerySettings settings = QueryOptions.settings(flags);
    String query = String.join(" ", words);
    boolean standardInput = words.isEmpty() || query.equals("-");
    if (standardInput && Flags.isTerminal(0)) {
      Exit.tell("type a query, such as [1,2,3] 3 1; end with Ctrl-D");
    }
    Input input =
        standardInput
            ? new Input(System.in, InputFormat.AUTO, settings, false)
            : Input.ofText(query.getBytes(UTF_8), settings);
    Game game;
    try {
      game = new Game(FirstQuery.solve(input, settings, Exit::reportBug));
    } catch (InvalidQueryException rejected) {
      String hint = new File(query).isFile() ? "; to read a file, write < before its name" : "";
      Exit.tell(rejected.reason + " (" + rejected.code.label() + ")" + hint);
      return Exit.REJECTED;
    }
    try (Destination destination =
        output == null ? Destination.standardOutput() : Destination.open(output)) {
      destination.write(new ByteBuilder().add(renderer.apply(game)));
      destination.complete();
    }
    return Exit.DONE;
  }

  private Function<Game, String> renderer() {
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
