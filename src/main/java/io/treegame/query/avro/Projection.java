package io.treegame.query.avro;

import io.treegame.output.UserText;
import io.treegame.query.parsed.Field;
import io.treegame.query.parsed.InvalidQueryException;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Decides which parts of a record go into its JSON, and which array is its batch.
 *
 * <p>Each value has a <em>place</em>: the number of segments of {@code query.path} that lead to it,
 * or one of the constants here.
 */
final class Projection {
  /** The place of a record itself, and of each item of a batch. */
  static final int TOP = 0;

  /** The place of a value that is copied with all that it holds. */
  static final int COPIED = -1;

  /** The place of a value that is read, but left out. */
  static final int SKIPPED = -2;

  /** The place of the array that holds a batch's queries. */
  static final int BATCH = -3;

  private final List<String> path;
  private final boolean strict;
  private final List<String> keep;

  // The keys are compared by identity, because a schema's hash code recurses through all its types.
  private final IdentityHashMap<Schema, List<Schema.Field>> queryArrays = new IdentityHashMap<>();

  Projection(Schema writer, String pointer, boolean strict, List<String> keep) {
    this.path =
        Arrays.stream(pointer.split("/", -1))
            .skip(1)
            .map(segment -> segment.replace("~1", "/").replace("~0", "~"))
            .toList();
    this.strict = strict;
    this.keep = List.copyOf(keep);
    for (Schema record : branches(writer, Schema.Type.RECORD)) {
      if (!hasRoot(record) && !startsPath(record)) {
        List<Schema.Field> wrapped = arraysOf(record, this::startsPath);
        queryArrays.put(
            record, wrapped.isEmpty() ? arraysOf(record, Projection::hasRoot) : wrapped);
      }
    }
  }

  /** Returns the field of a top-level record that holds a batch, if there is one. */
  Schema.@Nullable Field batchField(Schema record) {
    List<Schema.Field> arrays = queryArrays.getOrDefault(record, List.of());
    if (arrays.size() > 1) {
      // Choosing one would silently drop the queries of the other.
      throw InvalidQueryException.malformed(
          "the Avro fields %s and %s both hold queries, but a batch has one array of them"
              .formatted(
                  UserText.excerpt(arrays.get(0).name()), UserText.excerpt(arrays.get(1).name())));
    }
    return arrays.isEmpty() ? null : arrays.get(0);
  }

  /**
   * Returns the place that a record's fields are judged by. A record that lacks what is expected of
   * it is copied whole, so that the rejection can point to a query further down.
   */
  int placeOfRecord(Schema record, int place) {
    if (place < TOP) {
      return place;
    }
    boolean asExpected = place < path.size() ? has(record, path.get(place)) : hasRoot(record);
    return asExpected ? place : COPIED;
  }

  int placeOfField(String name, int recordPlace) {
    if (recordPlace < TOP) {
      return recordPlace;
    }
    if (recordPlace < path.size()) {
      return name.equalsIgnoreCase(path.get(recordPlace)) ? recordPlace + 1 : SKIPPED;
    }
    boolean wanted =
        strict || Field.named(name) != null || keep.stream().anyMatch(name::equalsIgnoreCase);
    return wanted ? COPIED : SKIPPED;
  }

  private boolean startsPath(Schema record) {
    return !path.isEmpty() && has(record, path.get(0));
  }

  private static boolean has(Schema record, String name) {
    return record.getFields().stream().anyMatch(field -> field.name().equalsIgnoreCase(name));
  }

  private static boolean hasRoot(Schema record) {
    return record.getFields().stream().anyMatch(field -> Field.named(field.name()) == Field.ROOT);
  }

  private static List<Schema.Field> arraysOf(Schema record, Predicate<Schema> isItem) {
    return record.getFields().stream()
        .filter(
            field ->
                branches(field.schema(), Schema.Type.ARRAY).stream()
                    .flatMap(array -> branches(array.getElementType(), Schema.Type.RECORD).stream())
                    .anyMatch(isItem))
        .toList();
  }

  /** Returns those of a union's branches, or the schema itself, that have this type. */
  private static List<Schema> branches(Schema schema, Schema.Type type) {
    List<Schema> all = schema.isUnion() ? schema.getTypes() : List.of(schema);
    return all.stream().filter(branch -> branch.getType() == type).toList();
  }
}
