package io.treegame.query.avro;

import io.treegame.output.UserText;
import io.treegame.query.parsed.InvalidQueryException;
import io.treegame.query.parsed.Transcoded;
import java.util.List;
import java.util.Objects;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/** Translates the records of one writer's schema to JSON. It is immutable and thread-safe. */
public final class AvroQueries {
  private final Schema writer;
  private final Projection projection;

  private AvroQueries(Schema writer, Projection projection) {
    this.writer = writer;
    this.projection = projection;
  }

  /**
   * Returns a reader for a schema. The last three arguments are the {@code query.*} settings. They
   * only decide where a batch stands and what can be left out; the solver still has to apply them.
   *
   * @param references the schemas that this one refers to, each after its own dependencies
   * @throws InvalidQueryException if the schema cannot be parsed
   */
  public static AvroQueries forWriter(
      String schema, List<String> references, String path, boolean strict, List<String> keep) {
    Schema writer = parse(schema, references);
    return new AvroQueries(writer, new Projection(writer, path, strict, keep));
  }

  /**
   * Translates a record that starts with the registry's five-byte frame. The result refers to the
   * bytes, so they must not change while it is in use.
   *
   * @throws InvalidQueryException if the record does not follow the schema, or is too large
   */
  public Transcoded transcode(byte[] bytes, int from, int to, int maxJsonBytes) {
    return Transcoder.transcode(writer, projection, new Datum(bytes, from, to), maxJsonBytes);
  }

  private static Schema parse(String schema, List<String> references) {
    // Names and defaults do not affect the encoding, and older writers were lax about both.
    Schema.Parser parser = new Schema.Parser(NameValidator.NO_VALIDATION);
    parser.setValidateDefaults(false);
    try {
      for (String reference : references) {
        parser.parse(reference);
      }
      return parser.parse(schema);
    } catch (StackOverflowError tooDeep) {
      throw unparsable("it is nested too deeply");
    } catch (RuntimeException broken) {
      // Avro reports a bad schema with several unrelated exception types.
      throw unparsable(Objects.requireNonNullElse(broken.getMessage(), broken.toString()));
    }
  }

  private static InvalidQueryException unparsable(String cause) {
    return InvalidQueryException.malformed(
        "the writer's Avro schema cannot be parsed: " + UserText.shortened(cause, 160));
  }
}
