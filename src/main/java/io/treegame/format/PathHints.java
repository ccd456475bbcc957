package io.treegame.format;

import io.treegame.format.json.JsonCursor;
import io.treegame.format.spi.Cursor;
import io.treegame.format.text.TextCursor;
import io.treegame.output.Slice;
import io.treegame.output.UserText;
import io.treegame.query.Field;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.Kind;
import java.util.LinkedHashSet;
import java.util.Set;

/** Searches a value that lacks a root, to say which path would lead to a query. */
final class PathHints {
  static final String SEND_THE_ARRAY = "; for a batch, send the array itself as the value";

  // These bounds keep the search linear in the size of the value. JSON inside a string is parsed
  // again, so entering a string counts as several levels, which limits how often the same bytes are
  // read.
  private static final int MAX_DEPTH = 24;
  private static final int DEPTH_OF_A_STRING = 6;
  private static final int MAX_POINTERS = 3;
  private static final int MAX_POINTER_CHARACTERS = 80;

  private PathHints() {}

  /** Returns the end of a message that says where a value holds queries, or "" if it holds none. */
  static String about(Cursor value, String path) {
    Set<String> pointers = new LinkedHashSet<>();
    search(value, "", 0, pointers);
    pointers.remove(path);
    if (pointers.contains("")) {
      return ". This is a bare query, which needs no query.path";
    }
    for (String pointer : pointers) {
      // A pointer to one element of an array would make the job ignore the other elements.
      if (pointer.matches("(?s).*/\\d+(/.*)?")) {
        return ". There is a query in an array, at " + pointer + SEND_THE_ARRAY;
      }
    }
    String advice = ". There is a query further down; set query.path (--query-path) to ";
    return pointers.isEmpty() ? "" : advice + String.join(" or ", pointers);
  }

  private static void search(Cursor cursor, String pointer, int depth, Set<String> found) {
    try {
      visit(cursor, cursor.next(), pointer, depth, found);
    } catch (InvalidQueryException broken) {
      // A string only looked like JSON.
    }
  }

  private static void visit(
      Cursor cursor, Kind kind, String pointer, int depth, Set<String> found) {
    Slice string = kind == Kind.STRING ? cursor.value().text() : Slice.EMPTY;
    if (depth > MAX_DEPTH || found.size() >= MAX_POINTERS) {
      cursor.skip(kind);
    } else if (string.skipAll("{ \t\r\n").at(0) == '"') {
      search(new JsonCursor(string), pointer, depth + DEPTH_OF_A_STRING, found);
    } else if (TextCursor.isQuery(string)) {
      found.add(pointer);
    } else if (kind.isContainer()) {
      Kind inner;
      for (int index = 0; (inner = cursor.next()) != Kind.END; index++) {
        String name = kind == Kind.LIST ? "" + index : cursor.name().limit(400).text();
        boolean mayBeTree =
            inner.isContainer() || (inner == Kind.STRING && cursor.value().text().at(0) == '[');
        if (mayBeTree && Field.named(name) == Field.ROOT) {
          found.add(pointer);
          cursor.skip(inner);
        } else {
          String longer = pointer + "/" + name.replace("~", "~0").replace("/", "~1");
          visit(
              cursor, inner, UserText.shortened(longer, MAX_POINTER_CHARACTERS), depth + 1, found);
        }
      }
    }
  }
}
