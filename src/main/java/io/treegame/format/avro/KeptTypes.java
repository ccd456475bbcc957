package io.treegame.format.avro;

import io.treegame.query.Key;
import io.treegame.query.QuerySettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes.Decimal;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Finds the Parquet type of each kept field that has one scalar type in the writer's schema.
 *
 * <p>Arrays, maps, records and plain bytes get no type here, so a Parquet result chooses one for
 * them by their values.
 */
final class KeptTypes {
  private static final Schema NOTHING = Schema.create(Schema.Type.NULL);

  private KeptTypes() {}

  static Map<String, String> of(Schema writer, QuerySettings settings) {
    Schema query = withoutNull(writer);
    for (String step : settings.pathSteps()) {
      query = withoutNull(inside(query, step));
    }
    if (query.getType() != Schema.Type.RECORD) {
      return Map.of();
    }
    Map<String, String> types = new HashMap<>();
    for (Schema.Field field : query.getFields()) {
      String name = Key.of(field.name(), settings.keep()).keptAs();
      if (name != null) {
        // Names that differ only in case share a column, which then has no one type.
        types.put(name, types.containsKey(name) ? "" : typeOf(withoutNull(field.schema())));
      }
    }
    types.values().removeIf(String::isEmpty);
    types.replaceAll((name, type) -> "optional " + type + ";");
    return Map.copyOf(types);
  }

  private static Schema inside(Schema outer, String step) {
    return switch (outer.getType()) {
      case RECORD -> outer.getField(step) == null ? NOTHING : outer.getField(step).schema();
      case MAP -> outer.getValueType();
      case ARRAY -> outer.getElementType();
      default -> NOTHING;
    };
  }

  private static Schema withoutNull(Schema schema) {
    List<Schema> all = schema.isUnion() ? schema.getTypes() : List.of(schema);
    List<Schema> others = all.stream().filter(type -> type.getType() != Schema.Type.NULL).toList();
    return others.size() == 1 ? others.get(0) : NOTHING;
  }

  private static String typeOf(Schema schema) {
    @Nullable LogicalType logical = schema.getLogicalType();
    if (logical instanceof Decimal decimal) {
      return "binary kept (DECIMAL(" + decimal.getPrecision() + "," + decimal.getScale() + "))";
    }
    return switch (logical == null ? "" : logical.getName()) {
      case "uuid" -> "fixed_len_byte_array(16) kept (UUID)";
      case "date" -> "int32 kept (DATE)";
      case "time-millis" -> "int32 kept (TIME(MILLIS,true))";
      case "time-micros" -> "int64 kept (TIME(MICROS,true))";
      case "timestamp-millis" -> "int64 kept (TIMESTAMP(MILLIS,true))";
      case "timestamp-micros" -> "int64 kept (TIMESTAMP(MICROS,true))";
      case "timestamp-nanos" -> "int64 kept (TIMESTAMP(NANOS,true))";
      case "local-timestamp-millis" -> "int64 kept (TIMESTAMP(MILLIS,false))";
      case "local-timestamp-micros" -> "int64 kept (TIMESTAMP(MICROS,false))";
      case "local-timestamp-nanos" -> "int64 kept (TIMESTAMP(NANOS,false))";
      default ->
          switch (schema.getType()) {
            case BOOLEAN, FLOAT, DOUBLE -> schema.getType().getName() + " kept";
            case INT -> "int32 kept";
            case LONG -> "int64 kept";
            case STRING, ENUM -> "binary kept (STRING)";
            default -> "";
          };
    };
  }
}
