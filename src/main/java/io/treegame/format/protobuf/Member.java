package io.treegame.format.protobuf;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.WireFormat;
import io.treegame.output.Slice;
import io.treegame.output.UserText;
import io.treegame.query.Field;
import io.treegame.query.Value;
import org.jspecify.annotations.Nullable;

/** A field of a message, with all that reading it takes worked out in advance. */
final class Member {
  final Slice name;

  /** See {@link Meaning#role}. */
  final @Nullable Field role;

  /** Its place in the message. The fields of a oneof share one, since each replaces the others. */
  final int slot;

  final int number;
  final int wireType;
  final boolean isRepeated;
  final boolean isMap;

  /** Whether the bytes show if this field was set. If not, 0 and "not set" look the same. */
  final boolean hasPresence;

  final boolean isShownAtDefault;

  /** Null for a message. */
  final @Nullable Scalar scalar;

  /** Whether this is a message that stands for the one field in it. */
  final boolean isWrapper;

  private final @Nullable Value valueOfCase;
  private final FieldDescriptor field;
  private final MessageType.Catalog catalog;
  private @Nullable MessageType message;

  Member(Meaning meaning, MessageType.Catalog catalog) {
    this.catalog = catalog;
    field = meaning.field();
    name = Slice.ofName(meaning.name());
    role = meaning.role();
    number = field.getNumber();
    OneofDescriptor oneof = field.getContainingOneof();
    slot = oneof == null ? number : oneof.getField(0).getNumber();
    wireType = field.getLiteType().getWireType();
    isRepeated = field.isRepeated();
    isMap = field.isMapField();
    hasPresence = field.hasPresence();
    isShownAtDefault = meaning.isShownAtDefault();
    valueOfCase = meaning.valueOfCase();
    boolean isMessage =
        field.getType() == FieldDescriptor.Type.MESSAGE && !field.getMessageType().isPlaceholder();
    scalar = isMessage ? null : new Scalar(meaning);
    isWrapper = isMessage && meaning.isWrapper(field.getMessageType());
  }

  /** Call this only if there is no {@link #scalar}. */
  MessageType message() {
    // A message type may contain itself, so this is looked up on first use. No lock is needed,
    // because threads that race get the same type.
    MessageType known = message;
    if (known == null) {
      known = message = catalog.typeOf(field.getMessageType(), role);
    }
    return known;
  }

  /** Returns whether the reader is at a packed list: many items of this field after one tag. */
  boolean isPackedIn(WireReader in) {
    return in.wireType() == WireFormat.WIRETYPE_LENGTH_DELIMITED && in.wireType() != wireType;
  }

  /**
   * Returns whether this list's items cannot be null, so that its writer may use 0 for a missing
   * child.
   */
  boolean hasPlainItems() {
    return scalar != null || (isWrapper && message().fieldWhenEmpty() != null);
  }

  /** Returns whether the value just read says no more than its absence would. */
  boolean isDefaultIn(WireReader in) {
    return !hasPresence && !isRepeated && in.bits == 0 && in.payload().length() == 0;
  }

  /**
   * Rejects a field of the wrong wire type. Protobuf's libraries would skip it, but without one of
   * its fields a query may ask another question.
   */
  void requireFits(WireReader in) {
    boolean fits = in.wireType() == wireType || (isRepeated && isPackedIn(in));
    // A type whose definition is missing may be an enum.
    if (!fits && (scalar == null || field.getType() != FieldDescriptor.Type.MESSAGE)) {
      throw WireReader.broken(
          "the field " + UserText.excerpt(field.getName()) + " has another type");
    }
  }

  /**
   * Reads one value of this field. Returns null for a message, whose bytes are then the reader's
   * payload. As a shortcut, the usual wrapper, which holds one scalar or none, gives that value.
   *
   * <p>Tuned: the shortcut replaces opening each wrapper as a message. Decoding and solving a tree
   * of 99 {@code Label} messages is 1.5 times as fast.
   */
  @Nullable Value read(WireReader in) {
    if (!isWrapper || valueOfCase != null) {
      in.readValue();
      return valueOfCase != null || scalar == null
          ? valueOfCase
          : scalar.valueOf(in.bits, in.payload());
    }
    int outerLimit = in.enter();
    Slice wrapper = in.payload();
    Member inner = message().member(in.peek());
    Value found = wrapper.length() == 0 && message().fieldWhenEmpty() == null ? Scalar.NULL : null;
    if (inner != null
        && inner.scalar != null
        && !inner.isRepeated
        && inner.wireType == in.wireType()) {
      Value first = inner.read(in);
      found = in.hasMore() ? null : first;
    }
    in.leave(outerLimit);
    in.setPayload(wrapper);
    return found;
  }
}
