package io.treegame.format.protobuf;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.WireFormat;
import io.treegame.output.Slice;
import io.treegame.output.UserText;
import io.treegame.query.Field;
import io.treegame.query.QuerySettings;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A field of a message, and what it means to a query. */
final class Member {
  final Slice name;

  /** The field of a query that this is, or that its name is a slip for. */
  final @Nullable Field role;

  /** Its place in the message. The fields of a oneof share one, since each replaces the others. */
  final int slot;

  final boolean isRepeated;
  final boolean isMap;

  /** Whether a value shows if this was set. If not, 0 and "not set" are the same bytes. */
  final boolean hasPresence;

  final boolean isShownAtDefault;

  /** Null for a message. */
  final @Nullable Scalar scalar;

  /** Whether this is a message that stands for the one field in it. */
  final boolean isWrapper;

  private final FieldDescriptor field;
  private final MessageType.Catalog catalog;
  private final int wireType;
  private @Nullable MessageType message;

  Member(FieldDescriptor field, boolean isInQuery, MessageType.Catalog catalog) {
    this.field = field;
    this.catalog = catalog;
    QuerySettings settings = catalog.settings;
    String text = names(settings, field.getJsonName()) ? field.getJsonName() : nameOf(field);
    name = Slice.of(text);
    Field named = isInQuery ? Field.named(text) : null;
    boolean isOwnField = Field.named(text) == null && names(settings, text);
    role = named != null || isOwnField ? named : Field.resembling(text);
    OneofDescriptor oneof = field.getContainingOneof();
    slot = (oneof == null ? field : oneof.getField(0)).getIndex();
    isRepeated = field.isRepeated();
    isMap = field.isMapField();
    hasPresence = field.hasPresence();
    wireType = field.getLiteType().getWireType();
    Descriptor inner =
        field.getType() == FieldDescriptor.Type.MESSAGE ? field.getMessageType() : null;
    boolean isMessage = inner != null && !inner.isPlaceholder();
    scalar = isMessage ? null : new Scalar(field, role);
    boolean isOnPath = settings.pathSteps().contains(text);
    isWrapper =
        inner != null
            && (MessageType.isKnownWrapper(inner)
                || (named != null && !isOnPath && MessageType.holdsOneField(inner)));
    boolean isNodeValue = !isInQuery && text.matches("(?i)val(ue)?");
    boolean isAskedFor = isNodeValue || names(settings, text);
    isShownAtDefault =
        role != null
            ? defaultMatters(role)
            : isOnPath || (isAskedFor && (!hasPresence || field.hasDefaultValue()));
  }

  /** A oneof that is named after a field of a query is that field, with a choice of types. */
  static String nameOf(FieldDescriptor field) {
    OneofDescriptor oneof = field.getContainingOneof();
    boolean isUnion =
        oneof != null
            && Field.named(oneof.getName()) != null
            && Field.named(field.getName()) == null;
    return isUnion ? Objects.requireNonNull(oneof).getName() : field.getName();
  }

  /** Call this only if there is no {@link #scalar}. */
  MessageType message() {
    // A message may hold itself, so this cannot be done in advance. Threads that race agree.
    MessageType known = message;
    if (known == null) {
      known = message = catalog.typeOf(field.getMessageType());
    }
    return known;
  }

  /** Returns whether the reader is at many of this field's items in one value. */
  boolean isPackedIn(WireReader in) {
    return in.wireType() == WireFormat.WIRETYPE_LENGTH_DELIMITED && in.wireType() != wireType;
  }

  int wireType() {
    return wireType;
  }

  /** Libraries skip a field of the wrong wire type. That could change the question. */
  void requireFits(WireReader in) {
    boolean isOfUnknownType = scalar != null && field.getType() == FieldDescriptor.Type.MESSAGE;
    if (in.wireType() != wireType && !(isRepeated && isPackedIn(in)) && !isOfUnknownType) {
      throw WireReader.broken(
          "the field " + UserText.excerpt(field.getName()) + " has another type");
    }
  }

  /** Most fields of a query are simply absent at their default. These are the others. */
  private boolean defaultMatters(Field meaning) {
    return switch (meaning) {
      case X, Y -> !hasPresence && !isRepeated;
      case LAYOUT, RULES, SCORES ->
          field.hasDefaultValue()
              || (!hasPresence && !isRepeated && field.getType() == FieldDescriptor.Type.ENUM);
      // Where there is no other way to ask, no moves are a game that has not begun.
      case MOVES ->
          isRepeated
              && name.text().equalsIgnoreCase(Field.MOVES.label())
              && field.getContainingType().getFields().stream()
                  .noneMatch(other -> Field.named(nameOf(other)) == Field.X);
      case ROOT, N, ID -> false;
    };
  }

  private static boolean names(QuerySettings settings, String name) {
    return settings.pathSteps().contains(name)
        || settings.keep().stream().anyMatch(name::equalsIgnoreCase);
  }
}
