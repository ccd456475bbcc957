package io.treegame.format;

import io.treegame.format.json.JsonCursor;
import io.treegame.format.spi.Cursor;
import io.treegame.output.Slice;
import io.treegame.query.Kind;
import org.jspecify.annotations.Nullable;

/**
 * What the other fields of an object show, in case it lacks the next step of {@code query.path}. It
 * may be Kafka Connect's envelope, or a change event that leaves no row.
 */
final class Bystanders {
  /** Debezium's codes, in the field "op", for a delete, a truncate and a message. */
  private static final String OPERATIONS_WITHOUT_ROW = "dtm";

  private boolean hasSchema;
  private int payloads;
  private @Nullable Slice payload;
  private boolean leavesNoRow;

  /** Takes note of a field, and moves the cursor past it. */
  void pass(String name, Cursor cursor, Kind kind) {
    hasSchema |= name.equalsIgnoreCase("schema");
    if (name.equals("op") && kind == Kind.STRING) {
      Slice code = cursor.value().text();
      leavesNoRow |= code.length() == 1 && OPERATIONS_WITHOUT_ROW.indexOf(code.at(0)) >= 0;
    }
    if (name.equalsIgnoreCase("payload") && ++payloads == 1) {
      payload = passPayload(cursor, kind);
    } else {
      cursor.skip(kind);
    }
  }

  boolean hasTwoPayloads() {
    return hasSchema && payloads > 1;
  }

  /** Returns the JSON object in the envelope, or null if this is none. */
  @Nullable Slice payload() {
    return hasSchema ? payload : null;
  }

  boolean leavesNoRow() {
    return leavesNoRow;
  }

  /** Moves past a value, and returns its bytes if they are a JSON object, in a string or not. */
  private static @Nullable Slice passPayload(Cursor cursor, Kind kind) {
    if (kind == Kind.STRING) {
      Slice text = cursor.value().text();
      return PlainDecoder.isObject(text) ? text : null;
    }
    int start = cursor.consumed().to() - 1;
    cursor.skip(kind);
    Slice consumed = cursor.consumed();
    return kind == Kind.OBJECT && cursor instanceof JsonCursor
        ? new Slice(consumed.bytes(), start, consumed.to())
        : null;
  }
}
