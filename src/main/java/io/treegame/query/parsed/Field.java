package io.treegame.query.parsed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields of a query. */
public enum Field {
  ROOT,
  N,
  X,
  Y,
  ID,
  LAYOUT,
  SCORES,
  RULES,
  MOVES;

  private static final int LONGEST_NAME = 6;
  private static final String ROOT_ALIAS = "tree";
  private static final long[] PACKED_NAMES =
      Stream.concat(Stream.of(values()).map(Field::label), Stream.of(ROOT_ALIAS))
          .mapToLong(name -> packed(name.getBytes(UTF_8), 0, name.length()))
          .toArray();

  /** Returns the field that a key, a name or a column heading stands for, in any letter case. */
  public static @Nullable Field named(String name) {
    return switch (name.length() > LONGEST_NAME ? "" : name.toLowerCase(Locale.ROOT)) {
      case "root", ROOT_ALIAS -> ROOT;
      case "n" -> N;
      case "x" -> X;
      case "y" -> Y;
      case "id" -> ID;
      case "layout" -> LAYOUT;
      case "scores" -> SCORES;
      case "rules" -> RULES;
      case "moves" -> MOVES;
      default -> null;
    };
  }

  /** Returns whether {@link #named} knows these printable ASCII bytes, without making a string. */
  public static boolean isName(byte[] ascii, int from, int to) {
    if (to - from > LONGEST_NAME) {
      return false;
    }
    long packed = packed(ascii, from, to);
    for (long name : PACKED_NAMES) {
      if (name == packed) {
        return true;
      }
    }
    return false;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns a short name as one number. Setting bit 5 puts an ASCII letter in lower case. */
  private static long packed(byte[] ascii, int from, int to) {
    long packed = 0;
    for (int at = from; at < to; at++) {
      packed = packed << 8 | ((ascii[at] & 0xFF) | 0x20);
    }
    return packed;
  }
}
