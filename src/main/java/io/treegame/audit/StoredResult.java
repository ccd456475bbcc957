package io.treegame.audit;

import io.treegame.format.PlainDecoder;
import io.treegame.format.json.JsonCopy;
import io.treegame.format.json.JsonCursor;
import io.treegame.format.spi.Cursor;
import io.treegame.output.Slice;
import io.treegame.output.UserText;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.Kind;
import io.treegame.query.MemoryLimit;
import io.treegame.query.ResultField;
import io.treegame.stream.process.Rehearsal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A result as {@code output.format=json} writes it, whatever format it is stored in.
 *
 * @param items the JSON of one result, or of each result of a batch
 */
record StoredResult(List<Item> items, boolean isBatch) {
  record Item(String json, boolean isRejection) {}

  /** In a format with a schema, this field holds the results of a batch. */
  private static final String RESULTS = "results";

  /** Returns the result of the query at this index of its record. */
  @Nullable Item item(int index) {
    // A batch that is rejected whole has one result for all its queries.
    return !isBatch ? items.get(0) : index < items.size() ? items.get(index) : null;
  }

  /**
   * Reads a result's value.
   *
   * @throws InvalidQueryException if that cannot be done
   */
  static StoredResult read(Slice value, Rehearsal formats) {
    Slice json = PlainDecoder.withoutFraming(value);
    boolean hasSchema = json.at(0) != '{' && json.at(0) != '[';
    Cursor cursor = hasSchema ? formats.decoderForResult(value).open(value) : new JsonCursor(json);
    List<Item> items = new ArrayList<>();
    return new StoredResult(items, read(cursor, cursor.next(), hasSchema, items));
  }

  /** Adds the results in the cursor's value, and returns whether they are those of a batch. */
  private static boolean read(Cursor cursor, Kind kind, boolean hasSchema, List<Item> items) {
    if (kind == Kind.LIST) {
      for (Kind item; (item = cursor.next()) != Kind.END; ) {
        items.add(itemOf(fields(cursor, item, hasSchema, items)));
      }
      return true;
    }
    Map<String, String> fields = fields(cursor, kind, hasSchema, items);
    // A batch's result has no field but its list, which a format may leave out when it is empty.
    if (!fields.isEmpty() || !hasSchema) {
      items.add(itemOf(fields));
    }
    return fields.isEmpty() && hasSchema;
  }

  private static Map<String, String> fields(
      Cursor cursor, Kind kind, boolean hasSchema, List<Item> items) {
    if (kind != Kind.OBJECT) {
      throw InvalidQueryException.malformed("it is not a result");
    }
    MemoryLimit memory = new MemoryLimit(Runtime.getRuntime().maxMemory());
    Map<String, String> fields = new LinkedHashMap<>();
    for (Kind field; (field = cursor.next()) != Kind.END; ) {
      String name = cursor.name().text();
      if (hasSchema && field == Kind.LIST && name.equals(RESULTS)) {
        read(cursor, field, true, items);
      } else if (field != Kind.NULL || !hasSchema) {
        fields.put(name, JsonCopy.of(cursor, field, memory));
      }
    }
    return hasSchema ? asInJson(fields) : fields;
  }

  /**
   * Converts the fields of an Avro or Protobuf result to those of a JSON result. Protobuf spells
   * names with underscores, and splits a label into {@code NAME_number} and {@code NAME_text}. It
   * also has no null: it writes 0 as the score of x, and leaves y out when blue has no move.
   */
  private static Map<String, String> asInJson(Map<String, String> stored) {
    Map<String, String> fields = new LinkedHashMap<>();
    for (ResultField field : ResultField.values()) {
      String name = field.label();
      String json =
          Stream.of(name, field.name().toLowerCase(Locale.ROOT), name + "_number", name + "_text")
              .map(stored::get)
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(null);
      if (json != null) {
        fields.put(name, field == ResultField.SCORES ? json.replaceFirst("\\b0\\b", "null") : json);
      } else if (field == ResultField.Y && fields.containsKey(ResultField.N.label())) {
        fields.put(name, "null");
      }
    }
    return fields;
  }

  private static Item itemOf(Map<String, String> fields) {
    StringJoiner json = new StringJoiner(",", "{", "}");
    fields.forEach((name, value) -> json.add(UserText.jsonString(name) + ":" + value));
    return new Item(json.toString(), fields.containsKey(ResultField.ERROR.label()));
  }
}
