package io.treegame.check;

/** The result of one check. The text of a warning or failure ends with its cure. */
record Finding(Level level, String text) {
  enum Level {
    OK("ok"),
    NOTE("note"),
    WARNING("warn"),
    FAILURE("FAIL");

    final String label;

    Level(String label) {
      this.label = label;
    }
  }

  static Finding ok(String text) {
    return new Finding(Level.OK, text);
  }

  static Finding note(String text) {
    return new Finding(Level.NOTE, text);
  }

  static Finding warning(String text) {
    return new Finding(Level.WARNING, text);
  }

  static Finding failure(String text) {
    return new Finding(Level.FAILURE, text);
  }
}
