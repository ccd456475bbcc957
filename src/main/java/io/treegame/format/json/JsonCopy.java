package io.treegame.format.json;

import io.treegame.format.spi.Cursor;
import io.treegame.output.Slice;
import io.treegame.output.UserText;
import io.treegame.query.Kind;
import io.treegame.query.MemoryLimit;
import io.treegame.query.Value;
import java.util.ArrayDeque;
import java.util.Deque;

/** Writes a value of any format as one line of JSON. A number keeps all its digits. */
public final class JsonCopy {
  /** The copy is a string that grows, and is then written again as part of a result. */
  private static final long COPIES = 8;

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
    Slice text = kind == Kind.INTEGER ? Slice.of("" + value.integer()) : value.text();
    // Python writes Infinity, which we read, but which other JSON parsers refuse.
    if (kind == Kind.STRING || text.indexOf('I', 0) < text.length()) {
      return string(text, memory);
    }
    memory.take(COPIES * text.length());
    return kind == Kind.NULL ? "null" : text.text();
  }

  private static String string(Slice text, MemoryLimit memory) {
    long length = text.length();
    for (int at = text.needsJsonEscapes() ? 0 : text.length(); at < text.length(); at++) {
      int next = text.at(at);
      length += next < ' ' || next > '~' || next == '"' || next == '\\' ? LONGEST_ESCAPE - 1 : 0;
    }
    // One character beyond Latin-1 makes Java take two bytes for each of the others too.
    memory.take(COPIES * (text.isAscii() ? length : Math.max(length, 2L * text.length())));
    return UserText.jsonString(text.text());
  }
}
