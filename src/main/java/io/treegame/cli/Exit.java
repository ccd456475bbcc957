package io.treegame.cli;

import io.treegame.batch.Destination.ClosedPipeException;
import io.treegame.batch.UnusableFileException;
import io.treegame.query.UserText;
import io.treegame.stream.InvalidSettingException;
import io.treegame.stream.KafkaFailure;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.Arrays;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The exit codes, and the one place that turns a failure into a line and a code. */
final class Exit {
  static final int DONE = 0;
  static final int REJECTED = 1;
  static final int WRONG_USE = 2;
  static final int UNFINISHED = 3;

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
      tell(String.valueOf(failure.getMessage()));
      return WRONG_USE;
    }
    if (failure instanceof IOException || failure instanceof KafkaFailure) {
      tell(String.valueOf(failure.getMessage()));
    } else if (failure instanceof OutOfMemoryError) {
      long heap = Runtime.getRuntime().maxMemory() >> 20;
      tell(
          "out of memory in a heap of "
              + heap
              + " MB. A query needs up to 16 times its size, which"
              + " at the default limit of 64 MiB is 1 GB: set JAVA_OPTS=-Xmx"
              + Math.max(1, (heap * 2 + 512) >> 10)
              + "g");
    } else {
      reportBug(failure);
    }
    return UNFINISHED;
  }

  static int afterWrongFlags(ParameterException wrong, String[] args) {
    if (Arrays.stream(args)
        .anyMatch(argument -> argument.contains("=") && Settings.isSecret(argument))) {
      // An unquoted JAAS line falls apart into arguments, and one of them is the password.
      tell("an argument is wrong (not shown: it may hold a secret); is a quote or value missing?");
    } else {
      tell(String.valueOf(wrong.getMessage()));
      UnmatchedArgumentException.printSuggestions(wrong, System.err);
    }
    String command = wrong.getCommandLine().getCommandSpec().qualifiedName();
    System.err.println("See '" + command + " --help'.");
    return WRONG_USE;
  }

  static void tell(String message) {
    System.err.print("treegame: ");
    message.lines().map(UserText::printable).forEach(System.err::println);
  }

  static void reportBug(Throwable bug) {
    tell("internal error, which is a bug in treegame:");
    bug.printStackTrace(System.err);
  }
}
