package io.treegame.format;

import io.treegame.format.json.JsonCursor;
import io.treegame.format.spi.Cursor;
import io.treegame.format.text.TextOutline;
import io.treegame.output.UserText;
import io.treegame.query.Field;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.Kind;
import io.treegame.query.Slice;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Searches a value that had no query where one was expected, to say which path would lead to one.
 */
final class PathHints {
  static final String SEND_THE_ARRAY = "; for a batch, send the array itself as the value";

  // These bound the search for a query. A dump of a topic holds JSON in a string, and that JSON may
  // hold the query in a string.
  private static final int MAX_VALUES = 100_000;
  private static final int MAX_LAYERS = 3;
  private static final int MAX_POINTERS = 3;
  private static final int MAX_POINTER_CHARACTERS = 80;

  /** A list or an object that the search is in, and where in it. */
  private static final class Step {
    @Nullable Slice name;
    int index = -1;
  }

  private final List<Step> steps = new ArrayList<>();
  private final List<String> pointers = new ArrayList<>();
  private int valuesLeft = MAX_VALUES;

  private PathHints() {}

  /** Returns the end of a message that says where a value holds queries, or "" if it holds none. */
  static String about(Cursor value, String path) {
    PathHints search = new PathHints();
    search.search(value, 0);
    Set<String> pointers = new LinkedHashSet<>(search.pointers);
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
    return pointers.isEmpty()
        ? ""
        : ". There is a query further down; set query.path (--query-path) to "
            + String.join(" or ", pointers);
  }

  private void search(Cursor cursor, int layer) {
    int base = steps.size();
    try {
      do {
        visit(
            cursor, cursor.next(), steps.size() > base ? steps.get(steps.size() - 1) : null, layer);
      } while (steps.size() > base && pointers.size() < MAX_POINTERS && --valuesLeft > 0);
    } catch (InvalidQueryException broken) {
      // A string only looked like JSON.
    }
    steps.subList(base, steps.size()).clear();
  }

  private void visit(Cursor cursor, Kind kind, @Nullable Step parent, int layer) {
    if (kind == Kind.END) {
      steps.remove(steps.size() - 1);
      return;
    }
    boolean isRoot = false;
    if (parent != null && parent.name != null) {
      parent.name = cursor.name().limit(4 * MAX_POINTER_CHARACTERS);
      isRoot = Field.named(parent.name.text()) == Field.ROOT;
    } else if (parent != null) {
      parent.index++;
    }
    Slice string = kind == Kind.STRING ? cursor.text() : Slice.EMPTY;
    if (isRoot && (kind.isContainer() || string.at(0) == '[')) {
      pointers.add(pointer(steps.size() - 1));
      cursor.skip(kind);
    } else if (kind.isContainer()) {
      Step step = new Step();
      step.name = kind == Kind.OBJECT ? Slice.EMPTY : null;
      steps.add(step);
    } else if (TextOutline.startsQuery(string) && PlainDecoder.isTextQuery(string)) {
      pointers.add(pointer(steps.size()));
    } else if (layer < MAX_LAYERS && string.strip().skipAll("{ \t\r\n").at(0) == '"') {
      search(new JsonCursor(string), layer + 1);
    }
  }

  private String pointer(int length) {
    StringBuilder pointer = new StringBuilder();
    for (Step step : steps.subList(0, Math.min(length, MAX_POINTER_CHARACTERS))) {
      String name = step.name == null ? "" + step.index : step.name.text();
      pointer.append('/').append(name.replace("~", "~0").replace("/", "~1"));
    }
    return UserText.shortened(pointer.toString(), MAX_POINTER_CHARACTERS);
  }
}
