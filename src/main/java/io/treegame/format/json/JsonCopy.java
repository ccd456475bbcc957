package io.treegame.format.json;

import io.treegame.format.spi.Cursor;
import io.treegame.output.Slice;
import io.treegame.output.UserText;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.Kind;
import io.treegame.query.MemoryLimit;
import io.treegame.query.Value;
import java.util.ArrayDeque;
import java.util.Deque;

/** Writes a value of any format as one line of JSON. A number keeps all its digits. */
public final class JsonCopy {
  /**
   * How many times its size a copied value counts against the memory limit. The copy is built in a
   * growing string, with up to two bytes for each character, and is then written again as part of a
   * result.
   */
  private static final long COPIES = 12;

  private static final int LONGEST_ESCAPE = 6;

  private JsonCopy() {}

  /** Returns the cursor's value, which has this kind, and moves past it. */
  public static String of(Cursor cursor, Kind kind, MemoryLimit memory) {
    if (!kind.isContainer()) {
      return scalar(cursor, kind, memory);
    }
    StringBuilder out = new StringBuilder();
    Deque<Kind> open = new ArrayDeque<>();
    for (boolean isFirst = true; ; isFirst = kind.isContainer(), kind = cursor.next()) {
      memory.take("null,".length() * COPIES);
      if (kind == Kind.END) {
        out.append(open.pop() == Kind.LIST ? ']' : '}');
        if (open.isEmpty()) {
          return out.toString();
        }
        continue;
      }
      out.append(isFirst ? "" : ",");
      out.append(open.peek() == Kind.OBJECT ? string(cursor.name(), memory) + ":" : "");
      if (kind.isContainer()) {
        open.push(kind);
        out.append(kind == Kind.LIST ? '[' : '{');
      } else {
        out.append(scalar(cursor, kind, memory));
      }
    }
  }

  private static String scalar(Cursor cursor, Kind kind, MemoryLimit memory) {
    Value value = cursor.value();
    if (kind == Kind.FAULT) {
      throw InvalidQueryException.invalid(value.text().text());
    }
    Slice text = kind == Kind.INTEGER ? Slice.of("" + value.integer()) : value.text();
    // Python writes Infinity, which we read, but which other JSON parsers refuse.
    if (kind == Kind.STRING || text.indexOf('I', 0) < text.length()) {
      return string(text, memory);
    }
    memory.take(COPIES * text.length());
    return kind == Kind.NULL ? "null" : text.text();
  }

  private static String string(Slice text, MemoryLimit memory) {
    memory.take(COPIES * text.length());
    for (int at = text.needsJsonEscapes() ? 0 : text.length(); at < text.length(); at++) {
      int next = text.at(at);
      boolean mayBeEscaped = next < ' ' || next > '~' || next == '"' || next == '\\';
      memory.take(mayBeEscaped ? COPIES * (LONGEST_ESCAPE - 1) : 0);
    }
    return UserText.jsonString(text.text());
  }
}
