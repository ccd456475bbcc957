package io.treegame.format.protobuf;

import io.treegame.format.spi.Cursor;
import io.treegame.output.Slice;
import io.treegame.query.Field;
import io.treegame.query.Kind;
import io.treegame.query.Value;
import io.treegame.query.Values;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Walks a Protobuf message along its schema, much as its JSON form would show it. Its stack is its
 * own, as nested nodes can be very deep. What is skipped is not read at all.
 */
final class ProtobufCursor implements Cursor {
  private static final Value END = Value.of(Kind.END, Slice.EMPTY);
  private static final Value OBJECT = Value.of(Kind.OBJECT, Slice.EMPTY);

  /** A message, or else a list or a map, that has been entered and not yet left. */
  private static final class Container {
    final @Nullable Container outer;
    final @Nullable FieldIndex message;
    final @Nullable Items items;
    final int depth;
    final int runs;
    int nextField;

    Container(@Nullable Container outer, @Nullable FieldIndex message, @Nullable Items items) {
      this.outer = outer;
      this.message = message;
      this.items = items;
      depth = outer == null ? 1 : outer.depth + 1;
      runs = message != null ? message.runs : outer != null ? outer.runs : 0;
    }
  }

  private final Slice whole;
  private final MessageType type;
  private final Set<Field> inherited;
  private @Nullable Container open;
  private Slice name = Slice.EMPTY;
  private Value value = OBJECT;
  private boolean mayBeUnset;

  /** Takes the fields that a batch has set, which then apply in place of their defaults. */
  ProtobufCursor(Slice whole, MessageType type, Set<Field> inherited) {
    this.whole = whole;
    this.type = type;
    this.inherited = inherited;
  }

  @Override
  public Kind next() {
    mayBeUnset = false;
    Container container = open;
    if (container == null) {
      value = enter(new FieldIndex(type, 0).add(whole));
    } else if (container.message != null) {
      value = nextField(container, container.message);
    } else {
      value = nextItem(Objects.requireNonNull(container.items));
    }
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
    Items items = Objects.requireNonNull(Objects.requireNonNull(open).items);
    Scalar scalar = items.member.scalar;
    if (into != null && scalar != null && scalar.isInteger()) {
      items.readAll(scalar, into);
    }
  }

  @Override
  public void skip(Kind kind) {
    if (kind.isContainer()) {
      open = Objects.requireNonNull(open).outer;
    }
  }

  private Value nextField(Container container, FieldIndex message) {
    while (container.nextField < message.fields.size()) {
      Run run = message.fields.get(container.nextField++);
      Member member = run.member;
      boolean isInherited = member.role != null && inherited.contains(member.role);
      if (!run.isDefault() || (member.isShownAtDefault && !isInherited)) {
        name = member.name;
        return read(run);
      }
    }
    if (message.unknown == 0) {
      return END;
    }
    // query.strict rejects it, and otherwise it is ignored.
    name = Slice.of("field " + message.unknown);
    message.unknown = 0;
    return Scalar.NULL;
  }

  private Value nextItem(Items items) {
    Member member = items.member;
    if (!items.next()) {
      return END;
    }
    if (member.scalar != null) {
      return member.scalar.valueOf(items.bits, items.payload);
    }
    FieldIndex message = index(member).add(items.payload);
    if (member.isMap) {
      return readEntry(message);
    }
    return member.isWrapper ? read(unwrap(message)) : enter(message);
  }

  private Value readEntry(FieldIndex entry) {
    Member keyField = entry.type.member(1);
    Member valueField = entry.type.member(2);
    if (keyField == null || keyField.scalar == null || keyField.isRepeated || valueField == null) {
      throw WireReader.broken("the entries of a map have no key or no value");
    }
    Value key = read(entry.get(keyField));
    name = key.kind() == Kind.INTEGER ? Slice.of(Long.toString(key.integer())) : key.text();
    Value found = read(entry.get(valueField));
    // Unlike a field, an entry is there only if it was set.
    mayBeUnset &= found.kind() == Kind.LIST;
    return found;
  }

  /** Returns the value of a field, or of the field that it wraps. */
  private Value read(@Nullable Run field) {
    mayBeUnset = field != null && field.isDefault() && !field.member.hasPresence;
    for (Run run = field; run != null; ) {
      Member member = run.member;
      if (member.isRepeated) {
        mayBeUnset = !member.isMap && hasPlainItems(member);
        return push(null, new Items(run), member.isMap ? OBJECT : Value.LIST);
      }
      if (member.scalar != null) {
        return run.isAbsent()
            ? member.scalar.byDefault
            : member.scalar.valueOf(run.bits, run.payload);
      }
      if (run.isAbsent()) {
        break;
      }
      FieldIndex message = index(member);
      for (Items parts = new Items(run); parts.next(); ) {
        message.add(parts.payload);
      }
      if (!member.isWrapper) {
        return enter(message);
      }
      run = unwrap(message);
    }
    return Scalar.NULL;
  }

  /** Returns the one field of a wrapper, or null if it shows that it has none. */
  private static @Nullable Run unwrap(FieldIndex wrapper) {
    if (!wrapper.fields.isEmpty()) {
      return wrapper.fields.get(0);
    }
    return hasNoNull(wrapper.type) ? wrapper.get(wrapper.type.members.get(0)) : null;
  }

  /** Returns whether a list cannot say "no item", so that its writer may use 0 for that. */
  private static boolean hasPlainItems(Member list) {
    return list.scalar != null || (list.isWrapper && hasNoNull(list.message()));
  }

  private static boolean hasNoNull(MessageType wrapper) {
    return !wrapper.members.isEmpty() && !wrapper.members.get(0).hasPresence;
  }

  private FieldIndex index(Member member) {
    return new FieldIndex(member.message(), Objects.requireNonNull(open).runs);
  }

  private Value enter(FieldIndex message) {
    for (Member member : message.type.shownAtDefault) {
      message.get(member);
    }
    return push(message, null, OBJECT);
  }

  private Value push(@Nullable FieldIndex message, @Nullable Items items, Value container) {
    if (open != null && open.depth == MAX_DEPTH) {
      throw Cursor.tooDeep();
    }
    open = new Container(open, message, items);
    return container;
  }
}
