package io.treegame.query;

import io.treegame.game.Tree;
import io.treegame.query.csv.Table;
import io.treegame.query.json.FastJsonParser;
import io.treegame.query.outcome.Answer;
import io.treegame.query.outcome.ErrorCode;
import io.treegame.query.outcome.Label;
import io.treegame.query.outcome.Outcome;
import io.treegame.query.outcome.Rejection;
import io.treegame.query.outcome.Scores;
import io.treegame.query.parsed.Field;
import io.treegame.query.parsed.InvalidQueryException;
import io.treegame.query.parsed.MemoryLimit;
import io.treegame.query.parsed.ParsedQuery;
import io.treegame.query.parsed.Rules;
import io.treegame.query.parsed.Slice;
import io.treegame.query.parsed.UnknownFields;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Parses, validates and solves queries, one after another.
 *
 * <p>It reuses its scratch memory from query to query, so each thread needs a solver of its own.
 * The outcomes share none of that memory.
 */
public final class QuerySolver {
  private final ParsedQuery query = new ParsedQuery();
  private final Tree tree = Tree.of(1);
  private final FastJsonParser fastParser = new FastJsonParser(query);
  private final BestReply bestReply = new BestReply(query);
  private final QueryParser parser;
  private final Validation validation;
  private final PositionSolver positions;
  private final Rules defaultRules;
  private final int maxBytes;
  private final boolean mayUseFastParser;
  private final MemoryLimit memory;
  private final Consumer<Throwable> bugLog;

  /**
   * Creates a solver. {@code bugLog} receives the exception behind every {@code internal_error}.
   */
  public QuerySolver(QuerySettings settings, Consumer<Throwable> bugLog) {
    this(settings, MemoryLimit.NONE, bugLog);
  }

  /** Creates a solver that rejects a query which needs more heap than this. */
  public QuerySolver(QuerySettings settings, MemoryLimit memory, Consumer<Throwable> bugLog) {
    this.parser = new QueryParser(settings, query);
    this.validation = new Validation(query, tree, settings.layout());
    this.positions = new PositionSolver(query, validation);
    this.defaultRules = settings.rules();
    this.maxBytes = settings.maxBytes();
    this.mayUseFastParser =
        settings.path().isEmpty() && settings.keep().isEmpty() && defaultRules == Rules.CLASSIC;
    this.memory = memory;
    this.bugLog = bugLog;
    query.unknownFields = new UnknownFields(settings.strict(), settings.keep());
  }

  /** Returns an outcome for any bytes at all. Bad input is a rejection, never an exception. */
  public Outcome solve(byte[] bytes, int from, int to) {
    return solve(bytes, from, to, true);
  }

  Outcome solve(byte[] bytes, int from, int to, boolean tryFastParser) {
    try {
      if (!tryFastParser || to - from > maxBytes || readFast(bytes, from, to) != to) {
        readWithGeneralParser(bytes, from, to);
      }
    } catch (RuntimeException failure) {
      return rejection(failure);
    }
    return solveWhatWasRead();
  }

  /** Returns an outcome for a row of a table. */
  public Outcome solveRow(Table table, Slice row) {
    reset();
    try {
      table.read(row, query);
      if (switchesRules()) {
        table.read(row, query);
      }
    } catch (RuntimeException failure) {
      return rejection(failure);
    }
    return solveWhatWasRead();
  }

  /**
   * Returns the query that the bytes hold, without judging its game.
   *
   * @throws InvalidQueryException if they hold none
   */
  public ExtractedQuery extract(byte[] bytes, int from, int to) {
    if (to - from <= maxBytes && readFast(bytes, from, to) == to) {
      return new ExtractedQuery(query.id(), Arrays.copyOfRange(bytes, from, to), true);
    }
    Slice bare = readWithGeneralParser(bytes, from, to);
    if (!query.has(Field.ROOT)) {
      throw Validation.rootIsMissing();
    }
    return new ExtractedQuery(query.id(), bare.toArray(), QueryParser.isJsonObject(bare));
  }

  /**
   * Rejects a query that is over the size limit. Only its first bytes are needed, to find its id.
   */
  public Rejection rejectOversize(byte[] bytes, int from, int to) {
    reset();
    return rejection(parser.oversize(new Slice(bytes, from, to)));
  }

  /** Rejects a query, given by its first bytes, because the heap cannot hold {@code what}. */
  public Rejection rejectForMemory(String what, byte[] bytes, int from, int to) {
    reset();
    parser.findId(new Slice(bytes, from, to));
    return rejection(MemoryLimit.exceeded(what));
  }

  /** Returns the game behind the answer that was just given. */
  public SolvedGame gameOf(Answer answer) {
    boolean namesX = query.isOpen() ? query.labels().x != null : query.x != ParsedQuery.BEST;
    boolean namesY = query.isOpen() ? query.labels().y != null : query.y != ParsedQuery.BEST;
    List<Label> openings =
        Stream.of(answer.x(), answer.y())
            .limit(namesY ? 2 : namesX ? 1 : 0)
            .map(Objects::requireNonNull)
            .toList();
    return new SolvedGame(
        answer, validation.levelOrder(), query.hasMoves() ? query.labels().moves : openings);
  }

  /**
   * Reads the query that the bytes start with, and returns where the text after it starts. Returns
   * -1 if only the general parser can read it, or say what is wrong with it.
   */
  int readFast(byte[] bytes, int from, int to) {
    reset();
    try {
      return mayUseFastParser ? fastParser.read(bytes, from, to) : -1;
    } catch (InvalidQueryException overMemoryLimit) {
      return -1;
    }
  }

  Outcome solveWhatWasRead() {
    try {
      return answer();
    } catch (RuntimeException failure) {
      return rejection(failure);
    }
  }

  private Slice readWithGeneralParser(byte[] bytes, int from, int to) {
    reset();
    Slice bare = parser.read(new Slice(bytes, from, to));
    return switchesRules() ? parser.read(new Slice(bytes, from, to)) : bare;
  }

  /**
   * The rules decide how labels are read, but may stand after them. So a query that turns out to
   * name other rules than the default is read again. Returns whether that is due.
   */
  private boolean switchesRules() {
    Rules named = query.namedRules;
    if (named == null || named == query.rules) {
      return false;
    }
    reset();
    query.rules = named;
    return true;
  }

  private void reset() {
    query.rules = defaultRules;
    query.clear();
    query.memory = memory;
  }

  private Answer answer() {
    memory.requireNodes(query.nodes);
    if (query.isOpen() || query.hasMoves()) {
      return positions.answer();
    }
    Answer common = bestReply.answer(validation.layout());
    return common != null ? common : answerWithTree();
  }

  private Answer answerWithTree() {
    validation.loadTree();
    int x = query.x == ParsedQuery.BEST ? tree.bestOpening() : validation.node(Field.X, query.x);
    int y = query.y == ParsedQuery.BEST ? tree.bestReply(x) : validation.node(Field.Y, query.y);
    if (y == x) {
      throw Validation.yEqualsX(Label.of(x));
    }
    int blue = y == Tree.NONE ? 0 : tree.blueScore(x, y);
    if (query.scores) {
      memory.requireScores(tree.size());
    }
    Scores scores = query.scores ? new Scores(tree.scores(x)) : null;
    return Answer.classic(query.id(), tree.size(), x, y, blue, scores, query.kept);
  }

  private Rejection rejection(RuntimeException failure) {
    if (failure instanceof InvalidQueryException invalid) {
      return new Rejection(query.id(), invalid.code, invalid.reason, query.kept);
    }
    bugLog.accept(failure);
    String message = "a bug in treegame stopped this query; the log has the stack trace";
    return new Rejection(query.id(), ErrorCode.INTERNAL_ERROR, message);
  }
}
