package io.treegame.cli;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = "Prints a script that completes commands and flags in bash and zsh.",
    footer = "  source <(treegame completion)")
@SuppressWarnings("NullAway.Init") // picocli fills the annotated fields.
final class CompletionCommand implements Callable<Integer> {
  enum Shell {
    BASH,
    ZSH
  }

  @Spec private CommandSpec spec;

  // Accepted because most programs' completion commands ask for it.
  @Parameters(
      arity = "0..1",
      paramLabel = "SHELL",
      description = "bash or zsh. The script is the same for both.")
  @Nullable Shell shell;

  @Override
  public Integer call() {
    System.out.print(AutoComplete.bash(spec.root().name(), spec.root().commandLine()));
    return Exit.DONE;
  }
}
