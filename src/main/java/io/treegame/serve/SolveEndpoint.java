package io.treegame.serve;

import io.treegame.format.Engine;
import io.treegame.format.PlainDecoder;
import io.treegame.format.SolvedBatch;
import io.treegame.format.json.JsonEncoder;
import io.treegame.http.Reply;
import io.treegame.metrics.OutcomeCounts;
import io.treegame.metrics.QueryMeters;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.query.ErrorCode;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.Outcome;
import io.treegame.query.QuerySettings;
import io.treegame.query.Rejection;
import io.treegame.query.Source;
import java.util.List;
import java.util.function.Consumer;

/** {@code POST /v1/solve}: a query or a batch in, and its result out. */
final class SolveEndpoint implements Endpoint {
  /** Only a rejection names its source, which is request:1, or request:1#index in a batch. */
  private static final Source SOURCE = Source.file("request");

  @SuppressWarnings(
      "ThreadLocalUsage") // The engines have this server's settings, and its threads end with it.
  private final ThreadLocal<Engine> engines;

  private final Capacity capacity;
  private final QueryMeters meters;

  SolveEndpoint(
      QuerySettings settings, Capacity capacity, QueryMeters meters, Consumer<Throwable> bugLog) {
    engines = ThreadLocal.withInitial(() -> new Engine(settings, capacity.memoryBytes, bugLog));
    this.capacity = capacity;
    this.meters = meters;
  }

  @Override
  public Reply answer(Slice body) {
    Engine engine = engines.get();
    try {
      SolvedBatch solved =
          engine.answerBatch(
              body,
              PlainDecoder.INSTANCE,
              SOURCE,
              1,
              JsonEncoder.PLAIN,
              capacity.maxBatchReplyBytes);
      if (solved == null) {
        return replyWith(engine.answer(body, PlainDecoder.INSTANCE));
      }
      count(solved.outcomes());
      return Reply.json(200, solved.encoded());
    } catch (InvalidQueryException whole) {
      return replyWith(new Rejection(null, whole.code, whole.reason));
    }
  }

  @Override
  public Reply tooLarge(int maxBytes) {
    return replyWith(
        new Rejection(
            null,
            ErrorCode.TOO_LARGE,
            "the body is over the limit of "
                + maxBytes
                + " bytes, which query.max.bytes and the server's heap set"));
  }

  private Reply replyWith(Outcome outcome) {
    count(List.of(outcome));
    ByteBuilder json = new ByteBuilder();
    JsonEncoder.PLAIN.write(outcome, SOURCE, 1, json);
    return Reply.json(
        outcome instanceof Rejection rejection ? statusOf(rejection) : 200, json.toArray());
  }

  private void count(List<Outcome> outcomes) {
    OutcomeCounts counts = new OutcomeCounts();
    outcomes.forEach(counts::add);
    meters.add(counts);
  }

  private static int statusOf(Rejection rejection) {
    return switch (rejection.code()) {
      case TOO_LARGE -> 413;
      case INTERNAL_ERROR -> 500;
      default -> 422;
    };
  }
}
