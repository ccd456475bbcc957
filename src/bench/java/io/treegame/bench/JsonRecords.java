package io.treegame.bench;

/** The queries as JSON objects, or as arrays of so many. */
record JsonRecords(Queries queries, int perRecord) implements Records {
  @Override
  public byte[] value(int record) {
    return perRecord == 1 ? queries.query(record) : queries.batch(record, perRecord);
  }

  @Override
  public void requireResult(int record, byte[] result) {
    if (perRecord == 1) {
      queries.requireAnswer(record, result);
    } else {
      queries.requireBatchAnswer(record, perRecord, result);
    }
  }
}
