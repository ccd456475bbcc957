package io.treegame.format.avro;

import io.treegame.format.spi.BinaryTypes;
import io.treegame.output.Slice;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.Kind;
import java.util.Objects;
import org.apache.avro.Schema;

/**
 * Turns Avro's {@code bytes} and {@code fixed} into text by their logical type. A decimal becomes a
 * number, a UUID its usual text, and a duration ISO 8601 text. Other bytes are text if they are
 * UTF-8, and otherwise base64. Dates and times stay the numbers that Avro stores.
 *
 * <p>The library ignores a logical type that is declared incompletely, and its bytes would then be
 * taken for text. So the schema's {@code logicalType} property is read directly.
 */
final class LogicalTypes {
  private LogicalTypes() {}

  static Kind kindOf(Schema schema) {
    String type = schema.getProp("logicalType");
    return "decimal".equals(type) || "big-decimal".equals(type) ? Kind.WORD : Kind.STRING;
  }

  static Slice textOf(Slice bytes, Schema schema) {
    String type = Objects.requireNonNullElse(schema.getProp("logicalType"), "");
    if (type.equals("decimal")) {
      if (Objects.requireNonNullElse(schema.getObjectProp("scale"), 0) instanceof Integer scale) {
        return BinaryTypes.decimal(bytes, scale);
      }
      throw InvalidQueryException.malformed("the scale of an Avro decimal must be an integer");
    }
    if (type.equals("big-decimal")) {
      Datum inside = new Datum(bytes, 0);
      return BinaryTypes.decimal(inside.readBytes(), (int) inside.readLong());
    }
    if (type.equals("uuid") && bytes.length() == 16) {
      return BinaryTypes.uuid(bytes);
    }
    if (type.equals("duration") && bytes.length() == 12) {
      return BinaryTypes.duration(bytes);
    }
    return bytes.asTextOrBase64();
  }
}
