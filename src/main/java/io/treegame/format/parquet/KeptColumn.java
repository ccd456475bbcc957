package io.treegame.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.format.json.JsonCopy;
import io.treegame.format.json.JsonCursor;
import io.treegame.format.spi.Cursor;
import io.treegame.output.Slice;
import io.treegame.query.Kind;
import io.treegame.query.MemoryLimit;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/**
 * Finds the type for one kept column. It is the first that holds every value exactly: the one that
 * its inputs declare, or else a boolean, an integer, a double, or at last a string.
 */
final class KeptColumn {
  private static final String STRING = "optional binary kept (STRING);";
  private static final List<String> UNDECLARED =
      List.of("optional boolean kept;", "optional int64 kept;", "optional double kept;", STRING);

  private final String name;
  private final List<RowWriter> candidates = new ArrayList<>();
  private boolean knowsNothing;

  KeptColumn(String name, @Nullable String declared) {
    this.name = name;
    knowsNothing = declared == null;
    Stream.concat(Stream.ofNullable(declared), UNDECLARED.stream())
        .forEach(text -> candidates.add(new RowWriter(new MessageType("", parse(text)), null)));
  }

  /**
   * Returns a field's type as text, in the form of {@code Container.keptTypes}. Parquet's schema
   * syntax allows only plain names, so those of nested fields are URL-encoded.
   */
  static String toText(Type field) {
    Repetition optional =
        field.isRepetition(Repetition.REQUIRED) ? Repetition.OPTIONAL : field.getRepetition();
    Type plain = copy(field, "kept", optional, inner -> "_" + URLEncoder.encode(inner, UTF_8));
    return plain + (plain.isPrimitive() ? ";" : "");
  }

  /** Drops the types that cannot hold the cursor's value, and moves past it. */
  void admit(Cursor value, Kind kind) {
    // The comma is added because JsonCursor rejects a number at the very end of its input as cut
    // off.
    Slice json = Slice.of(JsonCopy.of(value, kind, new MemoryLimit(MemoryLimit.NONE)) + ",");
    knowsNothing = false;
    candidates.removeIf(writer -> !fits(json, writer));
  }

  Type type() {
    return knowsNothing ? parse(STRING) : candidates.get(0).schema().getType(0);
  }

  private Type parse(String text) {
    Type field = MessageTypeParser.parseMessageType("message row {" + text + "}").getType(0);
    return copy(
        field, name, field.getRepetition(), inner -> URLDecoder.decode(inner.substring(1), UTF_8));
  }

  private static boolean fits(Slice json, RowWriter writer) {
    try {
      Cursor value = new JsonCursor(json, Integer.MAX_VALUE);
      Kind kind = value.next();
      writer.writeColumn(0, value, kind);
      writer.endRow();
      return true;
    } catch (RuntimeException misfit) {
      return false;
    }
  }

  /** Copies a type under other names, and without the ids that belong to its file. */
  private static Type copy(
      Type type, String name, Repetition repetition, UnaryOperator<String> innerName) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    if (type.isPrimitive()) {
      return Types.primitive(type.asPrimitiveType().getPrimitiveTypeName(), repetition)
          .length(type.asPrimitiveType().getTypeLength())
          .as(logical)
          .named(name);
    }
    Type[] fields =
        type.asGroupType().getFields().stream()
            .map(
                field ->
                    copy(field, innerName.apply(field.getName()), field.getRepetition(), innerName))
            .toArray(Type[]::new);
    return Types.buildGroup(repetition).as(logical).addFields(fields).named(name);
  }
}
