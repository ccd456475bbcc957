package io.treegame.format;

import io.treegame.format.json.JsonCopy;
import io.treegame.format.json.JsonCursor;
import io.treegame.format.spi.Cursor;
import io.treegame.format.spi.Decoder;
import io.treegame.format.text.TextCursor;
import io.treegame.output.Slice;
import io.treegame.query.Draft;
import io.treegame.query.Field;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.KeptField;
import io.treegame.query.Key;
import io.treegame.query.Kind;
import io.treegame.query.MemoryLimit;
import io.treegame.query.QueryId;
import io.treegame.query.QuerySettings;
import io.treegame.query.Rejection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Fills a draft from the cursor of any format. In one pass it follows {@code query.path}, opens
 * Kafka Connect's envelope, and copies the kept fields. A string that holds the query, or a part of
 * the way to it, is read afterwards as the next <em>layer</em>. So is the payload of an envelope
 * that the path does not name.
 */
final class Walker {
  /**
   * How many times a query may be wrapped in a string or an envelope. Real producers stay far below
   * this, and the limit keeps the time linear in the size of the value.
   */
  private static final int MAX_LAYERS = 16;

  /**
   * Thrown for a Debezium change event that has no row after the change, such as a delete. The
   * engine turns it into {@link Rejection#NO_ROW}.
   */
  @SuppressWarnings("StaticAssignmentOfThrowable") // It has no stack trace, so it can be shared.
  static final InvalidQueryException NO_ROW =
      new InvalidQueryException(Rejection.NO_ROW.code(), Rejection.NO_ROW.message());

  private static final Slice ROW_AFTER_CHANGE = Slice.of("after");

  private final MemoryLimit memory;
  private final List<Slice> path;
  private final List<String> keep;
  private final Key.Cache keys = new Key.Cache();
  private final FieldReader fields;
  private final ConnectEnvelope envelope = new ConnectEnvelope();

  // Whether an object is Connect's envelope is known only at its end. So its own fields go into one
  // draft, and those of its payload into another. The field "draft" is the one that holds the
  // query.
  private final Draft outer;
  private final Draft payload;
  private Draft draft;
  private boolean hasPayloadObject;

  // The bytes of the next layer, and how many steps of the path have led to it.
  private @Nullable Slice nextLayer;
  private int nextStep;

  /**
   * Why the path leads to no query. It is thrown only once the whole value has been read, because a
   * syntax error further on takes precedence.
   */
  private @Nullable InvalidQueryException deadEnd;

  /** The bytes of the query itself, without any wrapper around it. */
  private Slice span = Slice.EMPTY;

  private boolean isText;

  Walker(QuerySettings settings, MemoryLimit memory) {
    this.memory = memory;
    path = settings.pathSteps().stream().map(Slice::of).toList();
    keep = settings.keep();
    fields = new FieldReader(settings.strict(), memory);
    outer = new Draft(memory);
    payload = new Draft(memory);
    draft = outer;
  }

  /** Returns the draft of the latest value. After a failure, it has what was read until then. */
  Draft draft() {
    return draft;
  }

  /** Returns the query of the latest value, which had no schema, without what was around it. */
  ExtractedQuery extracted() {
    return new ExtractedQuery(
        QueryId.in(draft), span.toArray(), !isText, Field.ALL.stream().filter(draft::has).toList());
  }

  /** Empties the draft, and lets go of the latest value's bytes. */
  void clear() {
    draft = outer;
    outer.clear();
    if (hasPayloadObject) {
      payload.clear();
      hasPayloadObject = false;
    }
    span = Slice.EMPTY;
    nextLayer = null;
    deadEnd = null;
  }

  /**
   * Reads a value, and returns where it ends.
   *
   * @param isWhole whether nothing may follow it, as opposed to the next item of a batch
   */
  int read(Slice value, Decoder decoder, boolean isWhole) {
    int end = readLayer(value, decoder, 0, isWhole);
    for (int layers = 1; nextLayer != null && deadEnd == null; layers++) {
      if (layers > MAX_LAYERS) {
        throw InvalidQueryException.malformed("the query is encoded over " + MAX_LAYERS + " times");
      }
      memory.take(nextLayer.length());
      readLayer(nextLayer, PlainDecoder.INSTANCE, nextStep, true);
    }
    if (deadEnd != null) {
      throw deadEnd;
    }
    return end;
  }

  /**
   * Reads the fields that a batch has beside its array of queries, such as a default layout. They
   * go into the payload's draft, because an object read into that is never taken for an envelope.
   */
  Draft readBeside(Cursor cursor) {
    cursor.next();
    hasPayloadObject = true;
    readQuery(cursor, payload);
    return payload;
  }

  private int readLayer(Slice value, Decoder decoder, int step, boolean isWhole) {
    nextLayer = null;
    try {
      Cursor cursor = decoder.open(value);
      isText = cursor instanceof TextCursor;
      Kind kind = cursor.next();
      if (isText && step < path.size()) {
        throw InvalidQueryException.malformed("query.path is set, but this is not a JSON object");
      }
      if (kind == Kind.OBJECT || kind == Kind.STRING) {
        follow(cursor, kind, step);
      } else {
        // This is a list or a single value, such as a stray item of a batch. Reading its JSON as
        // the next layer gives it the same result as that line would get in a file.
        descend(Slice.of(JsonCopy.of(cursor, kind, memory)), step);
      }
      if (isWhole) {
        cursor.expectEnd();
      }
      return cursor.consumed().to();
    } catch (InvalidQueryException invalid) {
      throw decoder == PlainDecoder.INSTANCE ? ForeignFormats.explain(invalid, value) : invalid;
    }
  }

  /** Reads the value that the first {@code step} steps of the path have led to. */
  private void follow(Cursor cursor, Kind kind, int step) {
    if (kind == Kind.STRING) {
      Slice text = cursor.value().text();
      if (step == path.size() || PlainDecoder.isObject(text)) {
        descend(text, step);
      }
    } else if (step < path.size()) {
      followInside(cursor, kind, step);
    } else if (kind == Kind.OBJECT) {
      envelope.clear();
      readQuery(cursor, outer);
    } else if (kind == Kind.NULL) {
      deadEnd =
          InvalidQueryException.missing("query.path leads to null, so this record holds no query");
    } else {
      cursor.skip(kind);
      deadEnd =
          InvalidQueryException.invalid(
              "query.path leads to "
                  + (kind == Kind.LIST ? "a list" : "a single value")
                  + ", but must lead to a query object or to a string that holds a query");
    }
  }

  /** Takes the next step of the path. */
  private void followInside(Cursor cursor, Kind container, int step) {
    Slice wanted = path.get(step);
    SiblingFields others = new SiblingFields();
    int matches = 0;
    boolean hasValue = false;
    Kind kind;
    for (int index = 0; container.isContainer() && (kind = cursor.next()) != Kind.END; index++) {
      Slice name = container == Kind.OBJECT ? cursor.name() : Slice.of(Integer.toString(index));
      if (name.hasSameBytes(wanted) && ++matches == 1) {
        hasValue = kind != Kind.NULL;
        follow(cursor, kind, step + 1);
      } else if (hasValue || container != Kind.OBJECT) {
        cursor.skip(kind);
      } else {
        others.pass(keys.of(name, keep).name(), cursor, kind);
      }
    }
    Slice inEnvelope = matches == 0 ? others.payload() : null;
    if (matches > 1) {
      comesTwice(wanted.excerpt());
    } else if (matches == 0 && others.hasTwoPayloads()) {
      comesTwice(ConnectEnvelope.PAYLOAD);
    } else if (inEnvelope != null) {
      descend(inEnvelope, step);
    } else if (!hasValue && others.leavesNoRow() && wanted.hasSameBytes(ROW_AFTER_CHANGE)) {
      deadEnd = NO_ROW;
    }
  }

  /**
   * Reads an object's fields into a draft. If the object turns out to have no root and to be
   * Connect's envelope, its payload is the query instead.
   */
  private void readQuery(Cursor object, Draft into) {
    int start = object.consumed().to() - 1;
    boolean mayBeEnvelope = into == outer;
    Slice payloadText = null;
    for (Kind kind; (kind = object.next()) != Kind.END; ) {
      Key key = keys.of(object.name(), keep);
      if (object.mayBeUnset()) {
        into.noteZeroMayBeUnset(key);
      }
      Cursor value = key.keptAs() == null || isText ? object : keep(object, kind, key, into);
      if (key.isUnknown()) {
        into.addUnknown(key.name());
      }
      if (key.field() != null) {
        fields.read(value, kind, key, into);
        continue;
      }
      boolean isPayload = mayBeEnvelope && envelope.noteField(key.name());
      if (isPayload && kind == Kind.OBJECT && !into.has(Field.ROOT)) {
        hasPayloadObject = true;
        readQuery(value, payload);
      } else {
        payloadText = isPayload && kind == Kind.STRING ? value.value().text() : payloadText;
        value.skip(kind);
      }
    }
    if (!mayBeEnvelope || !envelope.isRecognised() || into.has(Field.ROOT)) {
      Slice consumed = object.consumed();
      span = isText ? consumed : new Slice(consumed.bytes(), start, consumed.to());
      return;
    }
    into.clear();
    if (envelope.hasTwoPayloads()) {
      comesTwice(ConnectEnvelope.PAYLOAD);
    } else if (payloadText != null) {
      descend(payloadText, path.size());
    } else if (hasPayloadObject) {
      draft = payload;
    }
  }

  /** Copies a kept field, and returns a cursor from which its value can still be read. */
  private Cursor keep(Cursor cursor, Kind kind, Key key, Draft into) {
    String name = Objects.requireNonNull(key.keptAs());
    String json = JsonCopy.of(cursor, kind, memory);
    String text = kind == Kind.STRING ? cursor.value().text().text() : json;
    into.keep(key, new KeptField(name, json, text));
    if (!kind.isContainer()) {
      return cursor;
    }
    Cursor copy = new JsonCursor(Slice.of(json));
    copy.next();
    return copy;
  }

  private void descend(Slice text, int step) {
    nextLayer = text;
    nextStep = step;
  }

  private void comesTwice(String name) {
    deadEnd = InvalidQueryException.invalid(name + " comes twice in the envelope");
  }
}
