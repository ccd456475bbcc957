package io.treegame.format;

import io.treegame.format.avro.AvroDecoder;
import io.treegame.format.avro.AvroEncoder;
import io.treegame.format.json.JsonEncoder;
import io.treegame.format.protobuf.OwnSchema;
import io.treegame.format.protobuf.ProtobufDecoder;
import io.treegame.format.protobuf.ProtobufEncoder;
import io.treegame.format.spi.Decoder;
import io.treegame.format.spi.Encoder;
import io.treegame.format.spi.RegistryFrame;
import io.treegame.query.QuerySettings;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A format of records. A new one is a folder with a decoder and an encoder, and an entry in {@link
 * #ALL}.
 *
 * @param name what {@code output.format} calls it
 * @param mediaType the {@code content-type} of a result that is a CloudEvent
 * @param schemaType what a schema registry calls the language of its schemas
 * @param resultSchema the file in {@code schemas/} that results are registered with, if they are
 * @param bare reads values in the format's own schema, if it can do without a registry
 * @param encoders makes an encoder from the bytes that go before each value
 */
public record Format(
    String name,
    String mediaType,
    String schemaType,
    @Nullable String resultSchema,
    Decoders decoders,
    @Nullable Bare bare,
    Function<byte[], Encoder> encoders) {

  /**
   * Makes the decoder for a writer's schema. The references are the texts of the schemas that it
   * imports, ordered so that each comes after those that it imports itself.
   */
  public interface Decoders {
    Decoder forSchema(String schema, List<String> references, QuerySettings settings);
  }

  /** Makes the decoders for queries and for results that name no schema. */
  public record Bare(Function<QuerySettings, Decoder> queries, Supplier<Decoder> results) {}

  private static final Decoders SCHEMALESS =
      (schema, references, settings) -> PlainDecoder.INSTANCE;

  public static final Format JSON =
      new Format("json", "application/json", "JSON", null, SCHEMALESS, null, JsonEncoder::new);

  /** Unlike method references, the lambdas load a format's library only when they are called. */
  public static final List<Format> ALL =
      List.of(
          JSON,
          new Format(
              "json-schema",
              "application/json",
              "JSON",
              "result.schema.json",
              SCHEMALESS,
              null,
              JsonEncoder::new),
          new Format(
              "avro",
              "application/avro",
              "AVRO",
              "result.avsc",
              (schema, references, settings) -> {
                var avro = new AvroDecoder(schema, references, settings);
                return avro.isBytes() ? new BytesDecoder(avro, RegistryFrame.BYTES) : avro;
              },
              null,
              frame -> new AvroEncoder(frame)),
          new Format(
              "protobuf",
              "application/protobuf",
              "PROTOBUF",
              OwnSchema.FILE,
              (schema, references, settings) -> new ProtobufDecoder(schema, references, settings),
              new Bare(settings -> OwnSchema.queries(settings), () -> OwnSchema.results()),
              frame -> new ProtobufEncoder(frame)));

  /** Returns the formats that {@code input.format} can name. */
  public static List<Format> withBareValues() {
    return ALL.stream().filter(format -> format.bare != null).toList();
  }

  public boolean needsRegistry() {
    return resultSchema != null && bare == null;
  }

  @Override
  public String toString() {
    return name;
  }
}
