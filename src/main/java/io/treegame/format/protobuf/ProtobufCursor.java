package io.treegame.format.protobuf;

import io.treegame.format.spi.Cursor;
import io.treegame.output.Slice;
import io.treegame.query.ErrorCode;
import io.treegame.query.Field;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.Kind;
import io.treegame.query.Value;
import io.treegame.query.Values;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Walks a Protobuf message along its schema, much as its JSON form would show it. It keeps a stack
 * in place of recursing, because nested nodes can be very deep. A message that is skipped is not
 * read at all.
 */
final class ProtobufCursor implements Cursor {
  private static final Value END = Value.of(Kind.END, Slice.EMPTY);
  private static final Value OBJECT = Value.of(Kind.OBJECT, Slice.EMPTY);

  /**
   * The most bytes of one value that {@link FieldOrder#regroup} may copy. The same bytes may be
   * copied again at each level of nesting, so this bounds both the time and the memory.
   */
  private static final int MAX_REGROUPED_BYTES = 4 << 20;

  private static final int NOT_PACKED = -1;
  private static final boolean[] NONE_SHOWN = {};

  /** Something that has been entered and not yet left. */
  private abstract class Container {
    final @Nullable Container outer = open;
    final int depth = outer == null ? 1 : outer.depth + 1;
    final WireReader in;

    Container(WireReader in) {
      this.in = in;
    }

    abstract Value next();

    void skip() {}
  }

  private final Slice whole;
  private final MessageType type;
  private final Set<Field> inherited;
  private @Nullable Container open;
  private Slice name = Slice.EMPTY;
  private Value value = OBJECT;
  private boolean mayBeUnset;
  private long regroupedBytes;

  /**
   * Creates a cursor. {@code inherited} has the fields that the batch around this query has set.
   * Where the query has one of these at its default, it is not shown, so the batch's value applies.
   */
  ProtobufCursor(Slice whole, MessageType type, Set<Field> inherited) {
    this.whole = whole;
    this.type = type;
    this.inherited = inherited;
  }

  @Override
  public Kind next() {
    mayBeUnset = false;
    Container container = open;
    value = container == null ? enter(type, whole) : container.next();
    if (container != null && value.kind() == Kind.END) {
      open = container.outer;
    }
    return value.kind();
  }

  @Override
  public Slice name() {
    return name;
  }

  @Override
  public Value value() {
    return value;
  }

  @Override
  public boolean mayBeUnset() {
    return mayBeUnset;
  }

  /** A message has no end of its own: it takes all the bytes that it is given. */
  @Override
  public Slice consumed() {
    return whole;
  }

  @Override
  public void readRun(@Nullable Values into) {
    if (into != null && open instanceof Items items) {
      items.readPacked(into);
    }
  }

  @Override
  public void skip(Kind kind) {
    if (kind.isContainer()) {
      Container container = Objects.requireNonNull(open);
      container.skip();
      open = container.outer;
    }
  }

  /** The fields of a message, and then those that it lacks but that mean something even so. */
  private final class Fields extends Container {
    private final MessageType message;

    /** For each of the message's {@code shownAtDefault}, whether it has been shown. */
    private final boolean[] isShown;

    private int nextDefault;

    Fields(MessageType message, WireReader in) {
      super(in);
      this.message = message;
      isShown =
          message.shownAtDefault.isEmpty()
              ? NONE_SHOWN
              : new boolean[message.shownAtDefault.size()];
    }

    @Override
    Value next() {
      for (int number; (number = in.peek()) != WireReader.END; ) {
        Member member = message.member(number);
        if (member == null) {
          // query.strict rejects it, and otherwise it is ignored.
          in.readValue();
          name = Slice.of("field " + number);
          return Scalar.NULL;
        }
        Value found = read(member, in, false);
        if (!member.isDefaultIn(in)) {
          if (member.isShownAtDefault) {
            isShown[message.shownAtDefault.indexOf(member)] = true;
          }
          name = member.name;
          return found;
        }
      }
      while (nextDefault < isShown.length) {
        Member member = message.shownAtDefault.get(nextDefault);
        if (!isShown[nextDefault++] && (member.role == null || !inherited.contains(member.role))) {
          name = member.name;
          mayBeUnset = !member.hasPresence;
          return read(member, in, false);
        }
      }
      return END;
    }
  }

  /** The items of a list or the entries of a map. It shares the reader of its message. */
  private final class Items extends Container {
    private final Member member;

    /** While the reader is inside a packed value, what it needs to leave that. */
    private int outerLimit = NOT_PACKED;

    Items(Member member, WireReader in) {
      super(in);
      this.member = member;
    }

    @Override
    Value next() {
      if (isAtPackedItem()) {
        long bits = in.readBits(member.wireType);
        return Objects.requireNonNull(member.scalar).valueOf(bits, Slice.EMPTY);
      }
      if (in.peek() != member.number) {
        return END;
      }
      return member.isMap ? readEntry() : read(member, in, true);
    }

    @Override
    void skip() {
      while (in.peek() == member.number) {
        in.readValue();
      }
    }

    void readPacked(Values into) {
      Scalar scalar = member.scalar;
      while (scalar != null && scalar.isVarintInteger && isAtPackedItem()) {
        in.readSmallNumbers(into, scalar.isZigZag);
        if (in.hasMore()) {
          into.add(next());
        }
      }
    }

    /** Enters and leaves packed values, of which a list may have several, as far as needed. */
    private boolean isAtPackedItem() {
      while (outerLimit == NOT_PACKED || !in.hasMore()) {
        if (outerLimit != NOT_PACKED) {
          in.leave(outerLimit);
          outerLimit = NOT_PACKED;
        }
        if (in.peek() != member.number || !member.isPackedIn(in)) {
          return false;
        }
        outerLimit = in.enter();
      }
      return true;
    }

    private Value readEntry() {
      MessageType entry = member.message();
      Member keyField = entry.member(1);
      Member valueField = entry.member(2);
      if (keyField == null
          || keyField.scalar == null
          || keyField.isRepeated
          || valueField == null) {
        throw WireReader.broken("the entries of a map have no key or no value");
      }
      in.readValue();
      Slice bytes = inOrder(entry, in.payload());
      Value key = read(keyField, readerAt(keyField, bytes), false);
      name = key.kind() == Kind.INTEGER ? Slice.of(Long.toString(key.integer())) : key.text();
      return read(valueField, readerAt(valueField, bytes), false);
    }
  }

  /**
   * Returns the value of a field, or of the field that it wraps. The field is absent unless the
   * reader is at it.
   *
   * @param isItem whether to read one item of a repeated field, and not all of them
   */
  private Value read(Member field, WireReader reader, boolean isItem) {
    Member member = field;
    WireReader in = reader;
    for (boolean isOne = isItem; ; isOne = false) {
      if (member.isRepeated && !isOne) {
        mayBeUnset = member.hasPlainItems();
        return push(new Items(member, in), member.isMap ? OBJECT : Value.LIST);
      }
      if (in.peek() != member.number) {
        return member.scalar == null ? Scalar.NULL : member.scalar.byDefault;
      }
      Value scalar = member.read(in);
      if (scalar != null) {
        return scalar;
      }
      MessageType message = member.message();
      if (!member.isWrapper) {
        return enter(message, in.payload());
      }
      in = new WireReader(inOrder(message, in.payload()));
      while (in.peek() != WireReader.END && message.member(in.peek()) == null) {
        in.readValue();
      }
      member = in.peek() == WireReader.END ? message.fieldWhenEmpty() : message.member(in.peek());
      if (member == null) {
        return Scalar.NULL;
      }
    }
  }

  private static WireReader readerAt(Member member, Slice message) {
    WireReader in = new WireReader(message);
    while (in.peek() != WireReader.END && in.peek() != member.number) {
      in.readValue();
    }
    return in;
  }

  private Slice inOrder(MessageType message, Slice bytes) {
    if (FieldOrder.isPlain(message, bytes)) {
      return bytes;
    }
    regroupedBytes += bytes.length();
    if (regroupedBytes > MAX_REGROUPED_BYTES) {
      throw new InvalidQueryException(
          ErrorCode.TOO_LARGE,
          "over 4 MiB of the Protobuf value has its fields in pieces; serialize it in one step");
    }
    return FieldOrder.regroup(message, bytes);
  }

  private Value enter(MessageType message, Slice bytes) {
    return push(new Fields(message, new WireReader(inOrder(message, bytes))), OBJECT);
  }

  private Value push(Container container, Value kind) {
    if (container.depth > MAX_DEPTH) {
      throw Cursor.tooDeep();
    }
    open = container;
    return kind;
  }
}
