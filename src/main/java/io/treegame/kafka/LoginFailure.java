package io.treegame.kafka;

import java.util.Optional;
import java.util.regex.Pattern;
import javax.security.auth.login.LoginException;

/**
 * An exception from inside a login module, such as a failed request for an OAuth token. JAAS does
 * not keep it as a cause, but prints its stack trace into the message of a LoginException.
 */
record LoginFailure(String stackTrace) {
  private static final String CAUSED_BY = "Caused by: ";

  /** No connection, or an HTTP status that Kafka itself retries for a few seconds, such as 503. */
  private static final Pattern OUTAGE =
      Pattern.compile(
          "java\\.net\\.(Connect|NoRouteToHost|Socket|SocketTimeout|UnknownHost)Exception"
              + "|The unexpected response code (408|429|5\\d\\d)");

  static Optional<LoginFailure> in(Throwable failure) {
    return KafkaFailure.causes(failure).stream()
        .filter(LoginException.class::isInstance)
        .map(cause -> String.valueOf(cause.getMessage()))
        .filter(message -> message.contains("\n\tat "))
        .findFirst()
        .map(LoginFailure::new);
  }

  boolean isTemporary() {
    return OUTAGE.matcher(rootCause()).find();
  }

  String describe() {
    String what =
        stackTrace.contains("JwtRetriever") ? "cannot get an OAuth token" : "cannot log in";
    return what
        + ": "
        + rootCause()
        + (isTemporary() ? "" : "; check the credentials in kafka.sasl.*");
  }

  private String rootCause() {
    int last = stackTrace.lastIndexOf(CAUSED_BY);
    String trace = last < 0 ? stackTrace : stackTrace.substring(last + CAUSED_BY.length());
    return trace.lines().findFirst().orElse("");
  }
}
