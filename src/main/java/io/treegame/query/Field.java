package io.treegame.query;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The fields of a query. */
public enum Field {
  ROOT,
  N,
  X,
  Y,
  ID,
  LAYOUT,
  SCORES;

  /** Returns the field that a key, a name or a column heading stands for, in any letter case. */
  public static @Nullable Field named(String name) {
    return switch (name.length() > 6 ? "" : name.toLowerCase(Locale.ROOT)) {
      case "root", "tree" -> ROOT;
      case "n" -> N;
      case "x" -> X;
      case "y" -> Y;
      case "id" -> ID;
      case "layout" -> LAYOUT;
      case "scores" -> SCORES;
      default -> null;
    };
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
