package io.treegame.bench;

import com.google.protobuf.InvalidProtocolBufferException;
import io.treegame.protobuf.Batch;
import io.treegame.protobuf.Query;
import io.treegame.protobuf.Result;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The queries and results by {@code treegame.proto}, through the classes that protoc generates. */
final class ProtobufRecords implements Records {
  private final Queries queries;
  private final int perRecord;
  private final List<Query> withoutIds;

  ProtobufRecords(Queries queries, int perRecord) {
    this.queries = queries;
    this.perRecord = perRecord;
    withoutIds = IntStream.range(0, queries.distinct()).mapToObj(this::convert).toList();
  }

  /** The textbook peer's step from a value to its result. Only a batch has a tag of two bytes. */
  static byte[] answer(byte[] value) {
    try {
      if (value[0] >= 0) {
        return solve(Query.parseFrom(value)).toByteArray();
      }
      Result.Builder results = Result.newBuilder();
      Batch.parseFrom(value).getQueriesList().forEach(query -> results.addResults(solve(query)));
      return results.build().toByteArray();
    } catch (InvalidProtocolBufferException broken) {
      throw new UncheckedIOException(broken);
    }
  }

  @Override
  public byte[] value(int record) {
    if (perRecord == 1) {
      return query(record).toByteArray();
    }
    Batch.Builder batch = Batch.newBuilder();
    for (int i = 0; i < perRecord; i++) {
      batch.addQueries(query(record * perRecord + i));
    }
    return batch.build().toByteArray();
  }

  @Override
  public void requireResult(int record, byte[] value) {
    try {
      Result whole = Result.parseFrom(value);
      for (int i = 0; i < perRecord; i++) {
        Result result = perRecord == 1 ? whole : whole.getResults(i);
        queries.requireAnswer(
            record * perRecord + i,
            new Textbook.Answer(
                result.getIdText(),
                result.getN(),
                (int) result.getXNumber(),
                (int) result.getYNumber(),
                result.getRed(),
                result.getBlue(),
                result.getBlueWins()));
      }
    } catch (InvalidProtocolBufferException broken) {
      throw new UncheckedIOException(broken);
    }
  }

  @Override
  public List<String> arguments() {
    return List.of("--set=input.format=protobuf", "--set=output.format=protobuf");
  }

  private static Result solve(Query query) {
    Textbook.Answer answer =
        Textbook.solve(
            query.getIdText(),
            query.getRootCount(),
            query::getRoot,
            query.getN(),
            (int) query.getXNumber());
    return Result.newBuilder()
        .setIdText(answer.id())
        .setN(answer.n())
        .setXNumber(answer.x())
        .setYNumber(answer.y())
        .setRed(answer.red())
        .setBlue(answer.blue())
        .setBlueWins(answer.blueWins())
        .build();
  }

  private Query query(int id) {
    return withoutIds.get(id % withoutIds.size()).toBuilder().setIdText("" + id).build();
  }

  private Query convert(int id) {
    Textbook.Query query = Textbook.parse(queries.query(id));
    return Query.newBuilder()
        .addAllRoot(Arrays.stream(query.root()).map(node -> node == null ? 0 : node).toList())
        .setN(query.n())
        .setXNumber(query.x())
        .build();
  }
}
