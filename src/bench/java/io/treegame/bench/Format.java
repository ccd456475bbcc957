package io.treegame.bench;

import java.io.IOException;

/** How queries and their results are written in records. */
enum Format {
  JSON("JSON", 75),
  AVRO("Avro", 40),
  PROTOBUF("Protobuf", 28);

  final String label;

  /** The size of a result, rounded up. */
  final int resultBytes;

  Format(String label, int resultBytes) {
    this.resultBytes = resultBytes;
    this.label = label;
  }

  Records recordsOf(Queries queries, int perRecord) throws IOException {
    return switch (this) {
      case JSON -> new JsonRecords(queries, perRecord);
      case AVRO -> new AvroRecords(queries);
      case PROTOBUF -> new ProtobufRecords(queries, perRecord);
    };
  }

  /** Returns the textbook peer's result for a record's value. */
  byte[] textbookAnswer(byte[] value) {
    return switch (this) {
      case JSON -> value[0] == '[' ? Textbook.answerBatch(value) : Textbook.answer(value);
      case AVRO -> AvroRecords.answer(value);
      case PROTOBUF -> ProtobufRecords.answer(value);
    };
  }
}
