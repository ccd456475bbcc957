package io.treegame.format.protobuf;

import io.treegame.format.protobuf.MessageDecoder.Message;
import io.treegame.format.spi.Decoder;
import io.treegame.format.spi.SchemaFiles;
import io.treegame.output.Slice;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.QuerySettings;
import java.util.List;

/** Reads the messages of {@code schemas/treegame.proto} where nothing names their schema. */
public final class OwnSchema {
  public static final String FILE = "treegame.proto";

  private OwnSchema() {}

  /**
   * Returns the decoder for values that are a Query or a Batch. The two share no field number, so a
   * value's first field tells which it is.
   */
  public static Decoder queries(QuerySettings settings) {
    ProtobufDecoder schema = parse(settings);
    MessageType query = schema.named("Query");
    MessageType batch = schema.named("Batch");
    return new MessageDecoder(
        value -> {
          requireNoJson(value);
          return new Message(startsWithFieldOf(batch, value) ? batch : query, value);
        });
  }

  public static Decoder results() {
    return parse(QuerySettings.DEFAULT).unframed(Slice.EMPTY, "Result");
  }

  private static ProtobufDecoder parse(QuerySettings settings) {
    return new ProtobufDecoder(SchemaFiles.read(FILE), List.of(), settings);
  }

  private static boolean startsWithFieldOf(MessageType batch, Slice value) {
    // The tags of a Batch take two bytes, so one byte rules out nearly every Query.
    return value.at(0) >= 0x80 && batch.member(new WireReader(value).peek()) != null;
  }

  /** Gives JSON or text a helpful rejection. No valid Query or Batch starts with these bytes. */
  private static void requireNoJson(Slice value) {
    if (value.at(0) == '{' || value.at(0) == '[' || value.startsWith('r', 'o', 'o', 't')) {
      throw InvalidQueryException.malformed(
          "the value seems to be JSON or text, but the job has input.format=protobuf");
    }
  }
}
