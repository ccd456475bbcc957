package io.treegame.send;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.query.ExtractedQuery;
import io.treegame.query.QuerySettings;
import io.treegame.query.QuerySolver;
import io.treegame.query.json.JsonQueryParser;
import io.treegame.query.parsed.Field;
import io.treegame.query.parsed.InvalidQueryException;
import io.treegame.query.parsed.ParsedQuery;
import io.treegame.query.parsed.RegistryFrame;
import io.treegame.query.parsed.Slice;
import io.treegame.query.text.TextQueryParser;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Turns what the readers found into what the topic gets. */
public final class QueryPreparer {
  private final QuerySolver solver;
  private final boolean keepsWrapper;
  private final Map<Field, Enum<?>> defaults;
  private final ParsedQuery parsed = new ParsedQuery();

  /**
   * Creates a preparer.
   *
   * @param keepsWrapper whether to send the whole line, and not only the query at the settings'
   *     path
   * @param defaults the layout and the rules to write into each query that names none; what is left
   *     out is up to the job
   */
  public QueryPreparer(
      QuerySettings settings,
      boolean keepsWrapper,
      Map<Field, Enum<?>> defaults,
      Consumer<Throwable> bugLog) {
    this.solver = new QuerySolver(settings, bugLog);
    this.keepsWrapper = keepsWrapper;
    this.defaults = defaults;
  }

  /** Throws an {@link InvalidQueryException} if the bytes hold no query. */
  ExtractedQuery prepare(byte[] found) {
    ExtractedQuery query = solver.extract(found, 0, found.length);
    if (keepsWrapper) {
      return new ExtractedQuery(query.id(), withoutFraming(found), true);
    }
    for (var entry : defaults.entrySet()) {
      query = names(entry.getKey(), query) ? query : with(entry.getKey(), entry.getValue(), query);
    }
    return query;
  }

  /**
   * A wrapper is a JSON object or string. The solver ignores a registry's frame before it and NUL
   * bytes after it, but inside a batch they would break the array.
   */
  private static byte[] withoutFraming(byte[] wrapper) {
    int from = wrapper[0] == 0 ? RegistryFrame.BYTES : 0;
    int to = wrapper.length;
    while (wrapper[from] != '{' && wrapper[from] != '"') {
      from++;
    }
    while (wrapper[to - 1] != '}' && wrapper[to - 1] != '"') {
      to--;
    }
    return Arrays.copyOfRange(wrapper, from, to);
  }

  private boolean names(Field field, ExtractedQuery query) {
    byte[] bytes = query.bytes();
    parsed.clear();
    if (query.isJson()) {
      JsonQueryParser.read(new Slice(bytes, 0, bytes.length), parsed);
    } else {
      TextQueryParser.read(Slice.of(bytes), parsed);
    }
    return field == Field.RULES ? parsed.namedRules != null : parsed.has(field);
  }

  private static ExtractedQuery with(Field field, Enum<?> value, ExtractedQuery query) {
    String text = new String(query.bytes(), UTF_8);
    String name = value.name().toLowerCase(Locale.ROOT);
    String extended =
        query.isJson()
            ? text.substring(0, text.lastIndexOf('}'))
                + ",\""
                + field.label()
                + "\":\""
                + name
                + "\"}"
            : text + " " + field.label() + "=" + name;
    return new ExtractedQuery(query.id(), extended.getBytes(UTF_8), query.isJson());
  }
}
