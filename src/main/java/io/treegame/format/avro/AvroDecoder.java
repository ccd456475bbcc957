package io.treegame.format.avro;

import io.treegame.format.spi.Cursor;
import io.treegame.format.spi.Decoder;
import io.treegame.format.spi.QueryArrays;
import io.treegame.format.spi.RegistryFrame;
import io.treegame.output.Slice;
import io.treegame.output.UserText;
import io.treegame.query.Field;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.QuerySettings;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads the records of one writer's schema. A batch is an array, or a record with one. */
public final class AvroDecoder implements Decoder {
  private static final QueryArrays<Schema.Field> ARRAYS =
      new QueryArrays<>(
          Schema.Field::name,
          field ->
              branches(field.schema(), Schema.Type.ARRAY)
                  .flatMap(array -> branches(array.getElementType(), Schema.Type.RECORD))
                  .flatMap(item -> item.getFields().stream()));

  final Schema writer;
  private final int frameBytes;

  // The keys are compared by identity, because a schema's hash code recurses through all its types.
  private final IdentityHashMap<Schema, List<Schema.Field>> queryArrays;

  /** Throws an {@link InvalidQueryException} if the schema cannot be parsed. */
  public AvroDecoder(String schema, List<String> references, QuerySettings settings) {
    writer = parse(schema, references);
    frameBytes = RegistryFrame.BYTES;
    queryArrays = new IdentityHashMap<>();
    branches(writer, Schema.Type.RECORD)
        .forEach(record -> queryArrays.put(record, ARRAYS.among(record.getFields(), settings)));
  }

  private AvroDecoder(AvroDecoder framed) {
    writer = framed.writer;
    frameBytes = 0;
    queryArrays = framed.queryArrays;
  }

  @Override
  public Decoder unframed(Slice messageIndexes, String messageName) {
    return new AvroDecoder(this);
  }

  /** Returns whether the whole schema is the type {@code bytes}. */
  public boolean isBytes() {
    return writer.getType() == Schema.Type.BYTES;
  }

  @Override
  public Cursor open(Slice value) {
    return new AvroCursor(new Datum(value, frameBytes), writer);
  }

  @Override
  public @Nullable Batch openBatch(Slice value) {
    Datum datum = new Datum(value, frameBytes);
    Schema top = datum.readBranch(writer);
    List<Schema.Field> arrays = queryArrays.getOrDefault(top, List.of());
    if (arrays.isEmpty()) {
      return top.getType() == Schema.Type.ARRAY ? new AvroBatch(datum, top, List.of(), null) : null;
    }
    List<Schema.Field> fields = top.getFields();
    int index = ARRAYS.only(arrays).pos();
    AvroBatch.skip(fields.subList(0, index), datum);
    Schema array = datum.readBranch(fields.get(index).schema());
    boolean hasDefaults = fields.stream().anyMatch(field -> Field.resembling(field.name()) != null);
    Cursor beside = hasDefaults ? open(value) : null;
    // An optional array that is absent leaves a record without a query, not an empty batch.
    return array.getType() == Schema.Type.ARRAY
        ? new AvroBatch(datum, array, fields.subList(index + 1, fields.size()), beside)
        : null;
  }

  /** Returns whether the bytes, which have no frame, start with a batch. */
  boolean isBatch(Slice row) {
    Schema top = writer.isUnion() ? new Datum(row, 0).readBranch(writer) : writer;
    return top.getType() == Schema.Type.ARRAY
        || (!queryArrays.getOrDefault(top, List.of()).isEmpty()
            && new AvroDecoder(this).openBatch(row) != null);
  }

  /** Returns those of a union's branches, or the schema itself, that have this type. */
  private static Stream<Schema> branches(Schema schema, Schema.Type type) {
    List<Schema> all = schema.isUnion() ? schema.getTypes() : List.of(schema);
    return all.stream().filter(branch -> branch.getType() == type);
  }

  private static Schema parse(String schema, List<String> references) {
    // Names and defaults do not affect the encoding, and older writers were lax about both.
    Schema.Parser parser =
        new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
    try {
      for (String reference : references) {
        parser.parse(reference);
      }
      return parser.parse(schema);
    } catch (RuntimeException | StackOverflowError broken) {
      // Avro reports a bad schema with several unrelated exception types.
      String cause =
          Objects.requireNonNullElse(broken.getMessage(), "it is nested too deeply, or empty");
      throw InvalidQueryException.malformed(
          "the writer's Avro schema cannot be parsed: " + UserText.shortened(cause, 160));
    }
  }
}
