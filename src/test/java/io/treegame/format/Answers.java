package io.treegame.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.format.json.JsonCursor;
import io.treegame.format.json.JsonEncoder;
import io.treegame.format.spi.Decoder;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.query.ErrorCode;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.Layout;
import io.treegame.query.MemoryLimit;
import io.treegame.query.Outcome;
import io.treegame.query.QuerySettings;
import io.treegame.query.Rejection;
import io.treegame.query.Rules;
import io.treegame.query.Source;
import java.util.List;

/** Solves queries for tests. An internal error fails the test. */
public final class Answers {
  private Answers() {}

  public static Engine engine(QuerySettings settings) {
    return engine(settings, MemoryLimit.NONE);
  }

  public static Engine engine(QuerySettings settings, long memoryBytes) {
    return new Engine(
        settings,
        memoryBytes,
        bug -> {
          throw new AssertionError("internal_error", bug);
        });
  }

  public static QuerySettings settings(String path, boolean strict, String... keep) {
    return new QuerySettings(64 << 20, Layout.LEVEL, Rules.CLASSIC, path, strict, List.of(keep));
  }

  public static Outcome outcome(String query) {
    return outcome(QuerySettings.DEFAULT, query);
  }

  public static Outcome outcome(QuerySettings settings, String query) {
    return engine(settings).answer(Slice.of(query), PlainDecoder.INSTANCE);
  }

  public static Rejection rejection(String query) {
    return (Rejection) outcome(query);
  }

  public static String json(String query) {
    return json(outcome(query));
  }

  public static String json(Outcome outcome) {
    ByteBuilder out = new ByteBuilder();
    JsonEncoder.PLAIN.write(outcome, Source.file("test"), 1, out);
    return out.toString();
  }

  /** Returns the batch that a record's value is, or null. */
  public static SolvedBatch batch(Engine engine, Slice value, Decoder decoder) {
    return engine.answerBatch(value, decoder, Source.file("test"), 1, JsonEncoder.PLAIN, 8 << 20);
  }

  /** Returns the result of a record's value, which may be a batch. */
  public static String result(Engine engine, Slice value, Decoder decoder) {
    try {
      SolvedBatch batch = batch(engine, value, decoder);
      return batch == null
          ? json(engine.answer(value, decoder))
          : new String(batch.encoded(), UTF_8);
    } catch (InvalidQueryException whole) {
      return json(new Rejection(null, whole.code, whole.reason));
    }
  }

  /**
   * Checks what holds for any value: its result is JSON, and a batch's dead letter holds exactly
   * the queries that were rejected.
   */
  public static void assertConsistent(Engine engine, Slice value, Decoder decoder) {
    String result = result(engine, value, decoder);
    assertThat(JsonCursor.isOneValue(Slice.of(result))).as(result).isTrue();
    SolvedBatch batch = result.startsWith("[") ? batch(engine, value, decoder) : null;
    if (batch != null && batch.rejected() != null) {
      SolvedBatch again = batch(engine, Slice.of(batch.rejected()), decoder);
      // A letter of nothing but numbers, such as [1,null], reads as a tree without its x.
      if (again != null) {
        assertThat(codes(again)).isEqualTo(codes(batch)).hasSameSizeAs(again.outcomes());
      }
    }
  }

  private static List<ErrorCode> codes(SolvedBatch batch) {
    return batch.outcomes().stream()
        .filter(Rejection.class::isInstance)
        .map(outcome -> ((Rejection) outcome).code())
        .toList();
  }
}
