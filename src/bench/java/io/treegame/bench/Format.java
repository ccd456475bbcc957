package io.treegame.bench;

/** How queries are put into records. */
enum Format {
  JSON(1),
  BATCHES(100),
  AVRO(1),
  PROTOBUF(1);

  final int queriesPerRecord;

  Format(int queriesPerRecord) {
    this.queriesPerRecord = queriesPerRecord;
  }
}
