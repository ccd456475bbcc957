package io.treegame.format.parquet;

import static io.treegame.format.parquet.Scalar.requireFit;
import static io.treegame.format.parquet.Scalar.textOf;

import io.treegame.format.spi.BinaryTypes;
import io.treegame.output.Slice;
import io.treegame.query.Kind;
import io.treegame.query.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Arrays;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;

/** The columns that hold numbers. */
interface Numbers extends Scalar {
  /** The time to parse a number grows faster than its length. */
  int MAX_DIGITS = 400;

  private static BigDecimal numberIn(Value value) {
    requireFit(value.kind() != Kind.STRING && value.text().length() <= MAX_DIGITS);
    return new BigDecimal(textOf(value));
  }

  record Whole(int width, boolean isSigned) implements Numbers {
    @Override
    public Value read(long bits, Slice bytes) {
      if (isSigned || bits >= 0) {
        return Value.of(bits);
      }
      return width < Long.SIZE
          ? Value.of(Integer.toUnsignedLong((int) bits))
          : Value.of(Kind.WORD, Slice.of(Long.toUnsignedString(bits)));
    }

    @Override
    public Stored store(Value value) {
      if (value.kind() == Kind.INTEGER && value.integer() >>> (width - 1) == 0) {
        return Stored.of(value.integer());
      }
      BigDecimal number = numberIn(value);
      requireFit(number.scale() == 0 && (isSigned || number.signum() >= 0));
      requireFit(number.unscaledValue().bitLength() <= (isSigned ? width - 1 : width));
      return Stored.of(number.longValue());
    }
  }

  record Real(boolean isDouble) implements Numbers {
    @Override
    public Value read(long bits, Slice bytes) {
      return isDouble
          ? Value.ofReal(Double.longBitsToDouble(bits))
          : Value.ofReal(Float.intBitsToFloat((int) bits));
    }

    @Override
    public Stored store(Value value) {
      String text = textOf(value);
      double near = isDouble ? Double.parseDouble(text) : Float.parseFloat(text);
      long bits = isDouble ? Double.doubleToLongBits(near) : Float.floatToIntBits((float) near);
      Value back = read(bits, Slice.EMPTY);
      if (back.kind() != value.kind() || !back.text().hasSameBytes(value.text())) {
        // Another spelling fits if it has no digit that the type would lose.
        BigDecimal number = numberIn(value);
        MathContext digits = new MathContext(number.precision());
        requireFit(new BigDecimal(near).round(digits).compareTo(number) == 0);
      }
      return Stored.of(bits);
    }
  }

  /** A decimal's digits are an integer, which is stored as such or as big-endian bytes. */
  record Decimal(PrimitiveType type, int precision, int scale) implements Numbers {
    @Override
    public Value read(long bits, Slice bytes) {
      if (hasBytes()) {
        return Value.of(Kind.WORD, BinaryTypes.decimal(bytes, scale));
      }
      return scale == 0
          ? Value.of(bits)
          : Value.of(Kind.WORD, Slice.of(BigDecimal.valueOf(bits, scale).toPlainString()));
    }

    @Override
    public Stored store(Value value) {
      BigDecimal number = numberIn(value).stripTrailingZeros();
      long wholeDigits = number.signum() == 0 ? 0 : (long) number.precision() - number.scale();
      requireFit(number.scale() <= scale && wholeDigits <= precision - scale);
      BigInteger digits = number.setScale(scale).unscaledValue();
      if (!hasBytes()) {
        return Stored.of(digits.longValueExact());
      }
      byte[] shortest = digits.toByteArray();
      byte[] bytes = new byte[Math.max(shortest.length, type.getTypeLength())];
      Arrays.fill(bytes, (byte) (digits.signum() < 0 ? -1 : 0));
      System.arraycopy(shortest, 0, bytes, bytes.length - shortest.length, shortest.length);
      return Stored.of(bytes);
    }

    private boolean hasBytes() {
      return type.getPrimitiveTypeName().javaType == Binary.class;
    }
  }
}
