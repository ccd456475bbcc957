package io.treegame.serve;

import io.treegame.http.Reply;
import io.treegame.output.ByteBuilder;
import io.treegame.query.Batch;
import io.treegame.query.QuerySettings;
import io.treegame.query.QuerySolver;
import io.treegame.query.SolvedBatch;
import io.treegame.query.json.JsonEncoder;
import io.treegame.query.outcome.ErrorCode;
import io.treegame.query.outcome.Outcome;
import io.treegame.query.outcome.Rejection;
import io.treegame.query.outcome.Source;
import io.treegame.query.parsed.InvalidQueryException;
import io.treegame.query.parsed.Slice;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** {@code POST /v1/solve}: a query or a batch in, and its result out. */
final class SolveEndpoint implements Endpoint {
  /** Only a rejection names its source, which is request:1, or request:1#index in a batch. */
  private static final Source SOURCE = Source.file("request");

  private final Supplier<QuerySolver> newSolver;

  @SuppressWarnings(
      "ThreadLocalUsage") // The solvers have this server's settings, and its threads end with it.
  private final ThreadLocal<QuerySolver> solvers;

  private final JsonEncoder encoder = new JsonEncoder();
  private final Capacity capacity;
  private final ServeMetrics metrics;

  SolveEndpoint(
      QuerySettings settings, Capacity capacity, ServeMetrics metrics, Consumer<Throwable> bugLog) {
    newSolver = () -> new QuerySolver(settings, capacity.memory, bugLog);
    solvers = ThreadLocal.withInitial(newSolver);
    this.capacity = capacity;
    this.metrics = metrics;
  }

  @Override
  public Reply answer(Slice body) {
    // A thread's own solver would keep its scratch memory, at the size of a large query.
    QuerySolver solver = body.length() > Capacity.SMALL_BYTES ? newSolver.get() : solvers.get();
    Batch batch = Batch.in(body, solver);
    if (batch == null) {
      return replyWith(solver.solve(body.bytes(), body.from(), body.to()));
    }
    try {
      SolvedBatch solved =
          SolvedBatch.solve(batch, SOURCE.batchAt(1), encoder, capacity.maxBatchReplyBytes);
      solved.outcomes().forEach(metrics::count);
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
    metrics.count(outcome);
    ByteBuilder json = new ByteBuilder();
    encoder.write(outcome, SOURCE, 1, json);
    return Reply.json(
        outcome instanceof Rejection rejection ? statusOf(rejection) : 200, json.toArray());
  }

  private static int statusOf(Rejection rejection) {
    return switch (rejection.code()) {
      case TOO_LARGE -> 413;
      case INTERNAL_ERROR -> 500;
      default -> 422;
    };
  }
}
