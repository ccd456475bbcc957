package io.treegame.stream.process;

import io.micrometer.core.instrument.Clock;
import io.treegame.config.OutputFormat;
import io.treegame.config.RegistrySettings;
import io.treegame.config.StreamSettings;
import io.treegame.output.UserText;
import io.treegame.query.QuerySettings;
import io.treegame.query.avro.AvroQueries;
import io.treegame.query.avro.AvroResults;
import io.treegame.query.json.JsonEncoder;
import io.treegame.query.outcome.ResultEncoder;
import io.treegame.query.parsed.InvalidQueryException;
import io.treegame.registry.RegistryClient;
import io.treegame.registry.ResultSchema;
import io.treegame.registry.SchemaRegistry;
import io.treegame.registry.WriterSchema;
import io.treegame.stream.process.RegistryWireFormat.ValueReader;
import java.util.Optional;

/** The formats of a job that has a schema registry. */
final class RegistryWireFormats implements WireFormats {
  private final QuerySettings query;
  private final OutputFormat output;
  private final SchemaRegistry<ValueReader> registry;

  RegistryWireFormats(StreamSettings settings, RegistrySettings address, Clock clock) {
    query = settings.query();
    output = settings.outputFormat();
    registry =
        new SchemaRegistry<>(
            new RegistryClient(address),
            ResultSchema.of(output, settings.topics().output()),
            this::readerFor,
            clock);
  }

  @Override
  public WireFormat newFormat() {
    ResultEncoder encoder =
        switch (output) {
          case JSON -> new JsonEncoder();
          case JSON_SCHEMA -> new FramedJsonEncoder(registry.resultId().orElseThrow());
          case AVRO -> new AvroResults(registry.resultId().orElseThrow());
        };
    return new RegistryWireFormat(registry, encoder);
  }

  @Override
  public void check() {
    registry.check();
  }

  @Override
  public boolean canEncode() {
    return output == OutputFormat.JSON || registry.resultId().isPresent();
  }

  @Override
  public Optional<String> outage() {
    return registry.outage();
  }

  private ValueReader readerFor(WriterSchema schema) {
    return switch (schema.type()) {
      case WriterSchema.AVRO -> avroReader(schema);
      // The solver skips the frame in front of JSON.
      case WriterSchema.JSON -> (bytes, from, to, maxJsonBytes) -> null;
      case WriterSchema.PROTOBUF -> rejectingFormat("Protobuf");
      default -> rejectingFormat(UserText.excerpt(schema.type()));
    };
  }

  private ValueReader avroReader(WriterSchema schema) {
    try {
      return AvroQueries.forWriter(
              schema.text(), schema.references(), query.path(), query.strict(), query.keep())
          ::transcode;
    } catch (InvalidQueryException unusable) {
      return rejecting(unusable);
    }
  }

  private static ValueReader rejectingFormat(String format) {
    return rejecting(
        InvalidQueryException.malformed(
            "the value's schema is "
                + format
                + ", which treegame does not read; send the query as"
                + " Avro or JSON"));
  }

  private static ValueReader rejecting(InvalidQueryException reason) {
    return (bytes, from, to, maxJsonBytes) -> {
      throw reason;
    };
  }
}
