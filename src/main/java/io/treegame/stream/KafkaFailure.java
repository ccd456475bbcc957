package io.treegame.stream;

import io.treegame.query.UserText;
import java.util.ArrayList;
import java.util.List;

/** Something about the cluster that waiting will not cure. The message is fit to print. */
public final class KafkaFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  public KafkaFailure(String message) {
    super(message);
  }

  /** Returns the cause of a client's failure, in one line and without secrets. */
  public static String describe(Throwable failure) {
    List<Throwable> causes = causes(failure);
    List<String> messages = new ArrayList<>();
    // The outer ones say only which call failed.
    for (Throwable cause : causes.subList(Math.max(0, causes.size() - 2), causes.size())) {
      String message = cause.getMessage() == null ? cause.toString() : cause.getMessage();
      if (message.contains("JAAS config")) {
        // Kafka's message quotes the word it stumbled on, which is often part of the password.
        return "kafka.sasl.jaas.config is missing or malformed (not shown: it holds a secret);"
            + " expected the form: LOGIN_MODULE required username=\"...\" password=\"...\";";
      }
      boolean repeatsItsCause =
          cause.getCause() != null && message.equals(cause.getCause().toString());
      if (!repeatsItsCause) {
        messages.add(message.strip().replaceFirst("\\.$", ""));
      }
    }
    return UserText.printable(String.join(": ", messages).replace('\n', ' '));
  }

  static List<Throwable> causes(Throwable failure) {
    List<Throwable> causes = new ArrayList<>();
    for (Throwable cause = failure; cause != null && causes.size() < 16; cause = cause.getCause()) {
      causes.add(cause);
    }
    return causes;
  }
}
