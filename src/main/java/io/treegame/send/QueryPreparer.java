package io.treegame.send;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.batch.read.Chunk;
import io.treegame.format.Engine;
import io.treegame.format.ExtractedQuery;
import io.treegame.format.PlainDecoder;
import io.treegame.output.Slice;
import io.treegame.query.Field;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.KeptField;
import io.treegame.query.QuerySettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Turns what the readers found into what the topic gets. */
public final class QueryPreparer {
  private final Engine engine;
  private final boolean keepsWrapper;
  private final Map<Field, Enum<?>> defaults;
  private final List<String> neverKept;
  private boolean hadQueries;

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
    this.engine = new Engine(settings, Chunk.MEMORY_BYTES, bugLog);
    this.keepsWrapper = keepsWrapper;
    this.defaults = defaults;
    neverKept = new ArrayList<>(settings.keep());
  }

  /** Returns the kept fields that no query had, if there were queries. */
  public List<String> neverKept() {
    return hadQueries ? List.copyOf(neverKept) : List.of();
  }

  /** Throws an {@link InvalidQueryException} if the bytes hold no query. */
  ExtractedQuery prepare(byte[] found) {
    ExtractedQuery query = engine.extract(Slice.of(found));
    hadQueries = true;
    if (!neverKept.isEmpty()) {
      // Only an outcome has the kept fields. Usually the first query has them all.
      for (KeptField kept : engine.answer(Slice.of(found), PlainDecoder.INSTANCE).kept()) {
        neverKept.removeIf(kept.name()::equals);
      }
    }
    if (keepsWrapper) {
      // A registry's frame or NUL bytes around the wrapper would break the array of a batch.
      byte[] wrapper = PlainDecoder.withoutFraming(Slice.of(found)).strip().toArray();
      return new ExtractedQuery(query.id(), wrapper, true, query.fields());
    }
    for (var entry : defaults.entrySet()) {
      query =
          query.fields().contains(entry.getKey())
              ? query
              : with(entry.getKey(), entry.getValue(), query);
    }
    return query;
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
    return new ExtractedQuery(query.id(), extended.getBytes(UTF_8), query.isJson(), query.fields());
  }
}
