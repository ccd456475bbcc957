package io.treegame.query;

import io.treegame.game.Tree;
import java.util.function.Consumer;

/** Reads, checks and solves one query after another, in reused memory. One thread owns it. */
public final class Answerer {
  private final Query query = new Query();
  private final Tree tree = Tree.of(1);
  private final FastReader fastReader = new FastReader(query);
  private final Result result = new Result(query, tree);
  private final Validation validation;
  private final int maxBytes;
  private final Consumer<Throwable> bugLog;

  /** The log is given the cause of every {@code internal_error}. */
  public Answerer(QuerySettings settings, Consumer<Throwable> bugLog) {
    this.validation = new Validation(query, tree, settings.layout());
    this.maxBytes = settings.maxBytes();
    this.bugLog = bugLog;
  }

  /** Returns a result for any bytes at all. */
  public Result answer(byte[] bytes, int from, int to) {
    return answer(bytes, from, to, true);
  }

  /** Tests hold the two readers equal by switching the fast one off. */
  Result answer(byte[] bytes, int from, int to, boolean tryFastReader) {
    try {
      query.clear();
      if (!tryFastReader || to - from > maxBytes || !fastReader.read(bytes, from, to)) {
        query.clear();
        FullReader.read(bytes, from, to, maxBytes, query);
      }
      return solve();
    } catch (Rejection rejection) {
      return result.reject(rejection.code, rejection.reason);
    } catch (RuntimeException bug) {
      bugLog.accept(bug);
      return result.reject(
          ErrorCode.INTERNAL_ERROR, "a bug in treegame stopped this query; the log has its trace");
    }
  }

  /** Returns the rejection of a query over the size limit, given only its start. */
  public Result rejectOversize(byte[] bytes, int from, int to) {
    query.clear();
    Rejection rejection = FullReader.oversize(bytes, from, to, maxBytes, query);
    return result.reject(rejection.code, rejection.reason);
  }

  /** Returns the rejection of something that never became a query. */
  public Result reject(ErrorCode code, String reason) {
    query.clear();
    return result.reject(code, reason);
  }

  private Result solve() {
    validation.loadTree();
    int x = query.x == Query.BEST ? tree.bestOpening() : validation.node(Field.X, query.x);
    int y = query.y == Query.BEST ? tree.bestReply(x) : validation.node(Field.Y, query.y);
    if (y == x) {
      throw new Rejection(
          ErrorCode.Y_EQUALS_X, "x and y are both " + x + ", but blue must take another node");
    }
    return result.answer(x, y);
  }
}
