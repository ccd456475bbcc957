package io.treegame.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.format.spi.BinaryTypes;
import io.treegame.output.Slice;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.Kind;
import io.treegame.query.Value;
import java.util.HexFormat;
import java.util.UUID;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * What the values of one column mean. Each is read as the value that JSON would have for it, and
 * can be stored again from that, so a kept column reaches a result file unchanged.
 *
 * <p>{@link #of} maps each Parquet type to its reader. Dates, times and intervals become ISO 8601
 * text, and a 16-bit float or a geometry counts as plain bytes. There are exceptions to
 * "unchanged": NaN becomes null, an interval becomes a string, and a geometry becomes plain bytes.
 */
interface Scalar {
  /** A value as Parquet stores it: the bits of a number, or else bytes. */
  record Stored(long bits, Slice bytes) {
    static Stored of(long bits) {
      return new Stored(bits, Slice.EMPTY);
    }

    static Stored of(byte[] bytes) {
      return new Stored(0, Slice.of(bytes));
    }
  }

  Value read(long bits, Slice bytes);

  /** Throws an unchecked exception unless the type holds the value exactly. */
  Stored store(Value value);

  static Scalar of(PrimitiveType type) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
      return new Numbers.Decimal(type, decimal.getPrecision(), decimal.getScale());
    } else if (logical instanceof IntLogicalTypeAnnotation integer) {
      return new Numbers.Whole(integer.getBitWidth(), integer.isSigned());
    } else if (logical instanceof DateLogicalTypeAnnotation) {
      return Times.DATE;
    } else if (logical instanceof TimeLogicalTypeAnnotation time) {
      return Times.time(time.getUnit());
    } else if (logical instanceof TimestampLogicalTypeAnnotation stamp) {
      return Times.timestamp(stamp.getUnit(), stamp.isAdjustedToUTC());
    } else if (logical instanceof UUIDLogicalTypeAnnotation) {
      return new Uuid();
    } else if (logical instanceof IntervalLogicalTypeAnnotation) {
      return new Times.Interval();
    } else if (logical instanceof StringLogicalTypeAnnotation
        || logical instanceof EnumLogicalTypeAnnotation
        || logical instanceof JsonLogicalTypeAnnotation) {
      return new Text();
    }
    PrimitiveTypeName physical = type.getPrimitiveTypeName();
    return switch (physical) {
      case BOOLEAN -> new Flag();
      case INT32 -> new Numbers.Whole(Integer.SIZE, true);
      case INT64 -> new Numbers.Whole(Long.SIZE, true);
      case FLOAT, DOUBLE -> new Numbers.Real(physical == PrimitiveTypeName.DOUBLE);
      case INT96 -> new Times.LegacyTimestamp();
      case BINARY, FIXED_LEN_BYTE_ARRAY -> new Bytes(type.getTypeLength());
    };
  }

  static void requireFit(boolean fits) {
    if (!fits) {
      throw new IllegalArgumentException("the value does not fit the column's type");
    }
  }

  static Value string(String text) {
    return Value.of(Kind.STRING, Slice.of(text));
  }

  static String textOf(Value value) {
    return value.kind() == Kind.INTEGER ? Long.toString(value.integer()) : value.text().text();
  }

  /** Requires that a value that was parsed is read back in the very same spelling. */
  default Stored exactly(Stored stored, Value value) {
    Value back = read(stored.bits, stored.bytes);
    requireFit(back.kind() == value.kind() && back.text().hasSameBytes(value.text()));
    return stored;
  }

  /** A string. It holds any other value as its text. */
  record Text() implements Scalar {
    @Override
    public Value read(long bits, Slice bytes) {
      if (!bytes.isUtf8()) {
        throw InvalidQueryException.malformed("a string in the row is not UTF-8");
      }
      return Value.of(Kind.STRING, bytes);
    }

    @Override
    public Stored store(Value value) {
      return Stored.of(
          value.kind() == Kind.INTEGER ? textOf(value).getBytes(UTF_8) : value.text().toArray());
    }
  }

  record Flag() implements Scalar {
    @Override
    public Value read(long bits, Slice bytes) {
      return Value.of(Kind.WORD, Slice.of(String.valueOf(bits != 0)));
    }

    @Override
    public Stored store(Value value) {
      return exactly(Stored.of(value.text().is("true") ? 1 : 0), value);
    }
  }

  record Uuid() implements Scalar {
    @Override
    public Value read(long bits, Slice bytes) {
      return Value.of(Kind.STRING, BinaryTypes.uuid(bytes));
    }

    @Override
    public Stored store(Value value) {
      String digits = UUID.fromString(textOf(value)).toString().replace("-", "");
      return exactly(Stored.of(HexFormat.of().parseHex(digits)), value);
    }
  }

  /**
   * Bytes of no known meaning, which is how older writers store strings. Those that are no text are
   * shown as Postgres shows them: {@code \x} and two digits for each.
   *
   * @param length the length of every value, or 0 for any
   */
  record Bytes(int length) implements Scalar {
    private static final String MARK = "\\x";

    @Override
    public Value read(long bits, Slice bytes) {
      boolean isText =
          bytes.isUtf8() && bytes.indexOf('\0', 0) == bytes.length() && !bytes.limit(2).is(MARK);
      return isText
          ? Value.of(Kind.STRING, bytes)
          : string(MARK + HexFormat.of().formatHex(bytes.bytes(), bytes.from(), bytes.to()));
    }

    @Override
    public Stored store(Value value) {
      Slice text = value.text();
      byte[] bytes =
          text.limit(2).is(MARK) ? HexFormat.of().parseHex(text.skip(2).text()) : text.toArray();
      requireFit(length == 0 || bytes.length == length);
      return exactly(Stored.of(bytes), value);
    }
  }
}
