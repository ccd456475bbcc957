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

  /** Returns the decoder for a Query or a Batch, which the number of any field tells apart. */
  public static Decoder queries(QuerySettings settings) {
    ProtobufDecoder schema = parse(settings);
    MessageType query = schema.named("Query");
    MessageType batch = schema.named("Batch");
    return new MessageDecoder(
        value -> {
          requireNoJson(value);
          WireReader in = new WireReader(value);
          boolean isBatch = in.nextField() && batch.member(in.fieldNumber()) != null;
          return new Message(isBatch ? batch : query, value);
        });
  }

  public static Decoder results() {
    return parse(QuerySettings.DEFAULT).unframed(Slice.EMPTY, "Result");
  }

  private static ProtobufDecoder parse(QuerySettings settings) {
    return new ProtobufDecoder(SchemaFiles.read(FILE), List.of(), settings);
  }

  /** As tags, these brackets would start groups, which the schema does not have. */
  private static void requireNoJson(Slice value) {
    if (value.at(0) == '{' || value.at(0) == '[') {
      throw InvalidQueryException.malformed(
          "the value seems to be JSON or text, but the job has input.format=protobuf");
    }
  }
}
