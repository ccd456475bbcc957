package io.treegame.batch.read;

/** The values of {@code --input-format}. */
public enum InputFormat {
  /** A table if there is a header before the first query, and otherwise text. */
  AUTO,
  LINES,
  JSON,
  CSV,
  TEXT
}
