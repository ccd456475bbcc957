package io.treegame.format.spi;

import io.treegame.output.UserText;
import io.treegame.query.Field;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.QuerySettings;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Tells from a schema whether a record is a batch. That is a record which is no query itself, and
 * has one array of them.
 *
 * @param <F> a field of a record
 * @param itemFields gives the fields of the records in a field's array, or none if it has no array
 */
public record QueryArrays<F>(Function<F, String> name, Function<F, Stream<F>> itemFields) {
  /** Returns those of a record's fields that hold a batch's queries. */
  public List<F> among(List<F> fields, QuerySettings settings) {
    List<String> path = settings.pathSteps();
    Predicate<F> startsPath =
        field -> !path.isEmpty() && name.apply(field).equalsIgnoreCase(path.get(0));
    Predicate<F> isRoot = field -> Field.named(name.apply(field)) == Field.ROOT;
    if (fields.stream().anyMatch(isRoot.or(startsPath))) {
      return List.of();
    }
    List<F> wrapped = withItems(fields, startsPath);
    return wrapped.isEmpty() ? withItems(fields, isRoot) : wrapped;
  }

  /**
   * Returns the only array of queries. If there are several it throws, because choosing one would
   * silently drop the queries of the others.
   */
  public F only(List<F> arrays) {
    if (arrays.size() > 1) {
      throw InvalidQueryException.malformed(
          "the fields %s and %s both hold queries, but a batch has one array of them"
              .formatted(
                  UserText.excerpt(name.apply(arrays.get(0))),
                  UserText.excerpt(name.apply(arrays.get(1)))));
    }
    return arrays.get(0);
  }

  private List<F> withItems(List<F> fields, Predicate<F> inItem) {
    return fields.stream().filter(field -> itemFields.apply(field).anyMatch(inItem)).toList();
  }
}
