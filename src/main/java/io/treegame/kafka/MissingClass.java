package io.treegame.kafka;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognizes that a plug-in's class was not found, and says where its jar belongs. */
final class MissingClass {
  /** Kafka's settings and JAAS drop the ClassNotFoundException, so only the text is left. */
  private static final Pattern REPORT =
      Pattern.compile(
          "(?:Class (?=\\S+ could not be found)|No LoginModule found for |ClassNotFoundException: )"
              + "([\\p{javaJavaIdentifierPart}.]+)");

  private MissingClass() {}

  /** Returns a message that quotes only the class's name, if a class was not found. */
  static Optional<String> describe(Throwable failure) {
    return KafkaFailure.causes(failure).stream()
        .flatMap(MissingClass::namesIn)
        .findFirst()
        .map(
            name ->
                "the class "
                    + name
                    + " was not found; check its name, and put its jar in plugins/ or on"
                    + " TREEGAME_CLASSPATH (see docs/clusters.md)");
  }

  private static Stream<String> namesIn(Throwable cause) {
    return REPORT.matcher(cause.toString()).results().map(match -> match.group(1));
  }
}
