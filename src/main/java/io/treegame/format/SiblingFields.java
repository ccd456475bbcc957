package io.treegame.format;

import io.treegame.format.json.JsonCursor;
import io.treegame.format.spi.Cursor;
import io.treegame.output.Slice;
import io.treegame.query.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Watches the fields of an object that are not the next step of {@code query.path}. If that step
 * turns out to be missing, they may tell why: the object is Kafka Connect's envelope, and the path
 * goes on in its payload, or it is a Debezium change event that has no row, such as a delete.
 */
final class SiblingFields {
  /** Debezium's codes, in the field "op", for a delete, a truncate and a message. */
  private static final String OPERATIONS_WITHOUT_ROW = "dtm";

  private final ConnectEnvelope envelope = new ConnectEnvelope();
  private @Nullable Slice payload;
  private boolean leavesNoRow;

  /** Takes note of a field, and moves the cursor past it. */
  void pass(String name, Cursor cursor, Kind kind) {
    if (name.equals("op") && kind == Kind.STRING) {
      Slice code = cursor.value().text();
      leavesNoRow |= code.length() == 1 && OPERATIONS_WITHOUT_ROW.indexOf(code.at(0)) >= 0;
    }
    if (envelope.noteField(name)) {
      payload = passPayload(cursor, kind);
    } else {
      cursor.skip(kind);
    }
  }

  boolean hasTwoPayloads() {
    return envelope.hasTwoPayloads();
  }

  /**
   * Returns the envelope's payload, or null if this is no envelope or its payload is no JSON
   * object.
   */
  @Nullable Slice payload() {
    return envelope.isRecognised() ? payload : null;
  }

  boolean leavesNoRow() {
    return leavesNoRow;
  }

  /**
   * Moves past a value, and returns its bytes if they are a JSON object, in a string or not.
   *
   * <p>The payload is parsed again later from these bytes, which works only for JSON. So if it is a
   * record of Avro, Parquet or Protobuf, {@code query.path} has to name the payload itself.
   */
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
