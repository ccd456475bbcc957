package io.treegame.format.avro;

import io.treegame.output.Slice;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.UUID;
import org.apache.avro.Schema;

/**
 * Gives bytes the meaning that their schema names. Dates and times need nothing: they are numbers.
 *
 * <p>The library ignores a logical type that is declared incompletely, and its bytes would then be
 * taken for text. So the schema's own property decides.
 */
final class LogicalTypes {
  /** About 300 digits. The time to print a number grows faster than its length. */
  private static final int MAX_DECIMAL_BYTES = 128;

  private static final int MAX_PLAIN_SCALE = 100;

  private LogicalTypes() {}

  static Kind kindOf(Schema schema) {
    String type = schema.getProp("logicalType");
    return "decimal".equals(type) || "big-decimal".equals(type) ? Kind.WORD : Kind.STRING;
  }

  static Slice textOf(Slice bytes, Schema schema) {
    String type = Objects.requireNonNullElse(schema.getProp("logicalType"), "");
    if (type.equals("decimal")) {
      if (Objects.requireNonNullElse(schema.getObjectProp("scale"), 0) instanceof Integer scale) {
        return decimal(bytes, scale);
      }
      throw InvalidQueryException.malformed("the scale of an Avro decimal must be an integer");
    }
    if (type.equals("big-decimal")) {
      Datum inside = new Datum(bytes, 0);
      return decimal(inside.readBytes(), (int) inside.readLong());
    }
    if (type.equals("uuid") && bytes.length() == 16) {
      ByteBuffer halves = ByteBuffer.wrap(bytes.toArray());
      return Slice.of(new UUID(halves.getLong(), halves.getLong()).toString());
    }
    if (type.equals("duration") && bytes.length() == 12) {
      ByteBuffer parts = bytes.littleEndian();
      return Slice.of(
          "P%sM%sDT%sS"
              .formatted(
                  Integer.toUnsignedString(parts.getInt()),
                  Integer.toUnsignedString(parts.getInt()),
                  BigDecimal.valueOf(Integer.toUnsignedLong(parts.getInt()), 3)));
    }
    return bytes.asTextOrBase64();
  }

  private static Slice decimal(Slice unscaled, int scale) {
    if (unscaled.length() == 0 || unscaled.length() > MAX_DECIMAL_BYTES) {
      throw InvalidQueryException.malformed(
          "an Avro decimal has "
              + unscaled.length()
              + " bytes, but must have 1 to "
              + MAX_DECIMAL_BYTES);
    }
    BigDecimal number = new BigDecimal(new BigInteger(unscaled.toArray()), scale);
    return Slice.of(
        Math.abs((long) scale) <= MAX_PLAIN_SCALE ? number.toPlainString() : number.toString());
  }
}
