package io.treegame.format.spi;

import io.treegame.output.Slice;
import io.treegame.query.InvalidQueryException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.UUID;

/** The text of the logical types that Avro and Parquet store in the same bytes. */
public final class BinaryTypes {
  /** About 300 digits. The time to print a number grows faster than its length. */
  private static final int MAX_DECIMAL_BYTES = 128;

  private static final int MAX_PLAIN_SCALE = 100;

  private BinaryTypes() {}

  /** Returns the usual text of the UUID in these 16 bytes. */
  public static Slice uuid(Slice bytes) {
    ByteBuffer halves = ByteBuffer.wrap(bytes.toArray());
    return Slice.of(new UUID(halves.getLong(), halves.getLong()).toString());
  }

  /** Returns the ISO 8601 text of months, days and milliseconds, which take four bytes each. */
  public static Slice duration(Slice bytes) {
    ByteBuffer parts = bytes.littleEndian();
    return Slice.of(
        "P%sM%sDT%sS"
            .formatted(
                Integer.toUnsignedString(parts.getInt()),
                Integer.toUnsignedString(parts.getInt()),
                BigDecimal.valueOf(Integer.toUnsignedLong(parts.getInt()), 3)));
  }

  public static Slice decimal(Slice unscaled, int scale) {
    if (unscaled.length() == 0 || unscaled.length() > MAX_DECIMAL_BYTES) {
      throw InvalidQueryException.malformed(
          "a decimal has " + unscaled.length() + " bytes, but must have 1 to " + MAX_DECIMAL_BYTES);
    }
    BigDecimal number = new BigDecimal(new BigInteger(unscaled.toArray()), scale);
    return Slice.of(
        Math.abs((long) scale) <= MAX_PLAIN_SCALE ? number.toPlainString() : number.toString());
  }
}
