package io.treegame.query;

/** The type of a value, as far as its format shows it. */
public enum Kind {
  NULL,
  /** A whole number that fits a long, and was written as one. */
  INTEGER,
  /** Text without quotes, such as 2.0, 1e30 or true. */
  WORD,
  STRING,
  LIST,
  OBJECT,
  /** Not a value, but the end of a list or an object. */
  END,
  /** Something that could not be read. Its text says why. */
  FAULT;

  public boolean isContainer() {
    return this == LIST || this == OBJECT;
  }
}
