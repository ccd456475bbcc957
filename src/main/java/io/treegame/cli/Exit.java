package io.treegame.cli;

import io.treegame.batch.Destination.ClosedPipeException;
import io.treegame.batch.UnusableFileException;
import io.treegame.config.InvalidSettingException;
import io.treegame.config.Settings;
import io.treegame.kafka.KafkaFailure;
import io.treegame.output.Spelling;
import io.treegame.output.UserText;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Defines the exit codes, and turns each failure into an error message and an exit code. */
final class Exit {
  static final int DONE = 0;
  static final int REJECTED = 1;
  static final int WRONG_USE = 2;
  static final int UNFINISHED = 3;

  private static final String BUG = "internal error, which is a bug in treegame";

  private Exit() {}

  static int after(Throwable failure) {
    boolean wrapped =
        failure instanceof CompletionException || failure instanceof ExecutionException;
    if (wrapped && failure.getCause() != null) {
      return after(failure.getCause());
    }
    if (failure instanceof ClosedPipeException) {
      return DONE;
    }
    if (failure instanceof InvalidSettingException
        || failure instanceof UnusableFileException
        || failure instanceof InvalidPathException) {
      tellFatal(String.valueOf(failure.getMessage()));
      return WRONG_USE;
    }
    if (failure instanceof IOException || failure instanceof KafkaFailure) {
      tellFatal(String.valueOf(failure.getMessage()));
    } else if (failure instanceof OutOfMemoryError) {
      long heap = Runtime.getRuntime().maxMemory() >> 20;
      tellFatal(
          "out of memory in a heap of "
              + heap
              + " MB; raise it with JAVA_OPTS=-Xmx"
              + 2 * heap
              + "m");
    } else {
      KafkaFailure.describeUnfitClient(failure)
          .ifPresentOrElse(Exit::tellFatal, () -> reportBug(failure));
    }
    return UNFINISHED;
  }

  static int afterWrongFlags(ParameterException wrong, String[] args) {
    if (Arrays.stream(args)
        .anyMatch(argument -> argument.contains("=") && Settings.isSecret(argument))) {
      // The shell splits an unquoted JAAS line into several arguments, and picocli's message could
      // quote the one with the password.
      tell("an argument is wrong (not shown: it may hold a secret); is a quote or value missing?");
    } else {
      tell(String.valueOf(wrong.getMessage()));
      suggestionFor(wrong).ifPresent(name -> System.err.println("Did you mean " + name + "?"));
    }
    String command = wrong.getCommandLine().getCommandSpec().qualifiedName();
    System.err.println("See '" + command + " --help'.");
    return WRONG_USE;
  }

  /** Tells the user something on standard error. */
  static void tell(String message) {
    tell(Level.INFO, message);
  }

  private static void tellFatal(String message) {
    tell(Level.ERROR, message);
  }

  /** Follows {@code log.format}, because a collector of JSON logs would drop plain text. */
  private static void tell(Level level, String message) {
    if (Logging.isJson()) {
      LoggerFactory.getLogger(Exit.class).atLevel(level).log(message);
    } else {
      System.err.print("treegame: ");
      message.lines().map(UserText::printable).forEach(System.err::println);
    }
  }

  static void reportBug(Throwable bug) {
    if (Logging.isJson()) {
      LoggerFactory.getLogger(Exit.class).error(BUG, bug);
    } else {
      tell(BUG + ":");
      bug.printStackTrace(System.err);
    }
  }

  private static Optional<String> suggestionFor(ParameterException wrong) {
    if (!(wrong instanceof UnmatchedArgumentException unknown)
        || unknown.getUnmatched().isEmpty()) {
      return Optional.empty();
    }
    String word = unknown.getUnmatched().get(0).split("=", 2)[0];
    CommandSpec command = wrong.getCommandLine().getCommandSpec();
    return Spelling.suggest(
        word,
        word.startsWith("-") ? command.optionsMap().keySet() : command.subcommands().keySet());
  }
}
