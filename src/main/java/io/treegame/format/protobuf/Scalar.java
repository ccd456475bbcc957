package io.treegame.format.protobuf;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import io.treegame.output.Slice;
import io.treegame.query.Field;
import io.treegame.query.Kind;
import io.treegame.query.Value;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the bits or the bytes of a field that is no message into its value. */
final class Scalar {
  static final Value NULL = Value.of(Kind.NULL, Slice.EMPTY);

  private static final Value TRUE = Value.of(Kind.WORD, Slice.of("true"));
  private static final Value FALSE = Value.of(Kind.WORD, Slice.of("false"));

  /** What schemas call the constant of an enum that means "not set". */
  private static final Pattern UNSET =
      Pattern.compile("(?i)default|(.*_)?(un(specified|known|set|defined)|not_set|none|invalid)");

  /** The value of a field that is absent. */
  final Value byDefault;

  private final FieldDescriptor field;
  private final FieldDescriptor.Type type;

  /** By their index in the enum. */
  private final Value[] constants;

  Scalar(FieldDescriptor field, @Nullable Field role) {
    this.field = field;
    type = field.getType();
    constants =
        type != FieldDescriptor.Type.ENUM
            ? new Value[0]
            : field.getEnumType().getValues().stream()
                .map(constant -> meaningOf(constant, role))
                .toArray(Value[]::new);
    byDefault = type == FieldDescriptor.Type.MESSAGE ? NULL : defaultValue();
  }

  boolean isInteger() {
    return switch (type) {
      case INT32, INT64, UINT32, SINT32, SINT64, FIXED32, SFIXED32, SFIXED64, UINT64, FIXED64 ->
          true;
      default -> false;
    };
  }

  /** Call this only for an integer. One without a sign is negative if it is over 63 bits. */
  long integerOf(long bits) {
    return switch (type) {
      case INT32, SFIXED32 -> (int) bits;
      case UINT32, FIXED32 -> Integer.toUnsignedLong((int) bits);
      case SINT32 -> CodedInputStream.decodeZigZag32((int) bits);
      case SINT64 -> CodedInputStream.decodeZigZag64(bits);
      default -> bits;
    };
  }

  Value valueOf(long bits, Slice payload) {
    return switch (type) {
      case STRING -> {
        if (!payload.isUtf8()) {
          throw WireReader.broken("a string is not UTF-8");
        }
        yield Value.of(Kind.STRING, payload);
      }
      case BYTES -> Value.of(Kind.STRING, payload.asTextOrBase64());
      case BOOL -> bits == 0 ? FALSE : TRUE;
      case FLOAT -> Value.ofReal(Float.intBitsToFloat((int) bits));
      case DOUBLE -> Value.ofReal(Double.longBitsToDouble(bits));
      case ENUM -> {
        int number = (int) bits;
        EnumValueDescriptor constant = field.getEnumType().findValueByNumber(number);
        yield constant == null ? Value.of(number) : constants[constant.getIndex()];
      }
      // The schema lacks the definition of this type, which may be a message or an enum.
      case MESSAGE, GROUP ->
          bits == 0 ? Value.of(Kind.STRING, payload.asTextOrBase64()) : Value.of(bits);
      case UINT64, FIXED64 ->
          bits < 0 ? Value.of(Kind.WORD, Slice.of(Long.toUnsignedString(bits))) : Value.of(bits);
      default -> Value.of(integerOf(bits));
    };
  }

  private Value defaultValue() {
    if (field.isRepeated() || (!field.hasDefaultValue() && type != FieldDescriptor.Type.ENUM)) {
      return valueOf(0, Slice.EMPTY);
    }
    Object value = field.getDefaultValue();
    return value instanceof EnumValueDescriptor constant
        ? constants[constant.getIndex()]
        : Value.of(
            type == FieldDescriptor.Type.STRING ? Kind.STRING : Kind.WORD,
            Slice.of(value.toString()));
  }

  private Value meaningOf(EnumValueDescriptor constant, @Nullable Field role) {
    String name = constant.getName();
    if (role == Field.LAYOUT || role == Field.RULES) {
      String word = withoutScope(constant);
      boolean isUnset =
          constant.getIndex() == 0 && Stream.of(name, word).anyMatch(UNSET.asMatchPredicate());
      return isUnset ? NULL : Value.of(Kind.STRING, Slice.of(word.isEmpty() ? name : word));
    }
    boolean isNull = constant.getType().getFullName().equals("google.protobuf.NullValue");
    return isNull ? NULL : Value.of(Kind.STRING, Slice.of(name));
  }

  /** Constants share the scope of their enum, so the style guide has LAYOUT_HEAP for HEAP. */
  private String withoutScope(EnumValueDescriptor constant) {
    String scope = (constant.getType().getName() + " " + field.getName()).toUpperCase(Locale.ROOT);
    return Stream.of(constant.getName().split("_"))
        .filter(word -> !scope.contains(word.toUpperCase(Locale.ROOT)))
        .collect(Collectors.joining("_"));
  }
}
