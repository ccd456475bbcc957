package io.treegame.cli;

import io.treegame.output.Spelling;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Unlike picocli's own help command, this one also reaches the commands of a command. */
@Command(name = "help", description = "Shows a command's help.", footer = "  treegame help stream")
@SuppressWarnings("NullAway.Init") // picocli calls addTo.
final class HelpCommand implements Callable<Integer> {
  private CommandSpec spec;

  private final PositionalParamSpec names =
      PositionalParamSpec.builder()
          .paramLabel("COMMAND")
          .description("The command to describe. Default: list them all.")
          .arity("0..*")
          .type(String[].class)
          .initialValue(new String[0])
          .completionCandidates(() -> spec.root().subcommands().keySet().iterator())
          .build();

  @Spec
  void addTo(CommandSpec command) {
    spec = command.addPositional(names);
  }

  @Override
  public Integer call() {
    CommandLine command = spec.root().commandLine();
    for (String name : names.<String[]>getValue()) {
      CommandLine next = command.getSubcommands().get(name);
      if (next == null) {
        String hint =
            Spelling.suggest(name, command.getSubcommands().keySet())
                .map(meant -> "\nDid you mean " + meant + "?")
                .orElse("");
        throw new ParameterException(command, "Unknown command: '" + name + "'" + hint);
      }
      command = next;
    }
    command.usage(System.out);
    return Exit.DONE;
  }
}
