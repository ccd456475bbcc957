package io.treegame.compat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What was recorded from the first release. The folder's README gives the origin of each file. */
final class Released {
  static final Path FOLDER = Path.of("src/test/resources/released").toAbsolutePath();

  private Released() {}

  static String text(String file) throws IOException {
    return Files.readString(FOLDER.resolve(file));
  }

  static List<String> lines(String file) throws IOException {
    return text(file).lines().toList();
  }

  /** Blanks the messages in JSON results. They are for people, and any release may reword them. */
  static String withoutMessages(String json) {
    return json.replaceAll("\"message\":\"(?:[^\"\\\\]|\\\\.)++\"", "\"message\":\"...\"");
  }
}
