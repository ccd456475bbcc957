package io.treegame.format.protobuf;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import io.treegame.output.Slice;
import io.treegame.query.Kind;
import io.treegame.query.Value;

/** Turns the bits or the bytes of a field that is no message into its value. */
final class Scalar {
  static final Value NULL = Value.of(Kind.NULL, Slice.EMPTY);

  private static final Value TRUE = Value.of(Kind.WORD, Slice.of("true"));
  private static final Value FALSE = Value.of(Kind.WORD, Slice.of("false"));

  /** The value of a field that is absent. */
  final Value byDefault;

  final boolean isVarintInteger;
  final boolean isZigZag;

  private final FieldDescriptor field;
  private final FieldDescriptor.Type type;

  /** By their index in the enum. */
  private final Value[] constants;

  Scalar(Meaning meaning) {
    field = meaning.field();
    type = field.getType();
    isZigZag = type == FieldDescriptor.Type.SINT32 || type == FieldDescriptor.Type.SINT64;
    isVarintInteger = type.name().matches("[SU]?INT(32|64)");
    constants =
        type != FieldDescriptor.Type.ENUM
            ? new Value[0]
            : field.getEnumType().getValues().stream().map(meaning::valueOf).toArray(Value[]::new);
    byDefault = type == FieldDescriptor.Type.MESSAGE ? NULL : defaultValue();
  }

  Value valueOf(long bits, Slice payload) {
    int low = (int) bits;
    return switch (type) {
      case STRING -> {
        if (!payload.isUtf8()) {
          throw WireReader.broken("a string is not UTF-8");
        }
        yield Value.of(Kind.STRING, payload);
      }
      case BYTES -> Value.of(Kind.STRING, payload.asTextOrBase64());
      case BOOL -> bits == 0 ? FALSE : TRUE;
      case FLOAT -> Value.ofReal(Float.intBitsToFloat(low));
      case DOUBLE -> Value.ofReal(Double.longBitsToDouble(bits));
      case ENUM -> {
        EnumValueDescriptor constant = field.getEnumType().findValueByNumber(low);
        yield constant == null ? Value.of(low) : constants[constant.getIndex()];
      }
      // The schema lacks the definition of this type, which may be a message or an enum.
      case MESSAGE, GROUP ->
          bits == 0 ? Value.of(Kind.STRING, payload.asTextOrBase64()) : Value.of(bits);
      case UINT64, FIXED64 ->
          bits < 0 ? Value.of(Kind.WORD, Slice.of(Long.toUnsignedString(bits))) : Value.of(bits);
      case INT32, SFIXED32 -> Value.of(low);
      case UINT32, FIXED32 -> Value.of(Integer.toUnsignedLong(low));
      case SINT32 -> Value.of(CodedInputStream.decodeZigZag32(low));
      case SINT64 -> Value.of(CodedInputStream.decodeZigZag64(bits));
      case INT64, SFIXED64 -> Value.of(bits);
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
}
