package io.treegame.query.parsed;

import io.treegame.output.Spelling;
import io.treegame.output.UserText;
import java.util.List;
import java.util.stream.Stream;

/**
 * What to do about a field that is not part of a query.
 *
 * @param strict whether it is an error
 * @param kept the names that {@code query.keep} lists, which are never an error
 */
public record UnknownFields(boolean strict, List<String> kept) {
  public static final UnknownFields IGNORED = new UnknownFields(false, List.of());

  private static final List<String> KNOWN = Stream.of(Field.values()).map(Field::label).toList();

  public boolean refuses(String name) {
    return strict && kept.stream().noneMatch(name::equalsIgnoreCase);
  }

  /** Records an error in the query if a field of this name is not allowed. */
  public void check(String name, ParsedQuery query) {
    if (query.invalidField == null && refuses(name)) {
      List<String> allowed = Stream.concat(KNOWN.stream(), kept.stream()).toList();
      String advice =
          Spelling.suggest(name, allowed)
              .or(
                  () ->
                      KNOWN.stream()
                          .filter(known -> name.length() == 2 && name.startsWith(known))
                          .findFirst())
              .map(meant -> "did you mean " + meant + "?")
              .orElse("the fields are " + String.join(", ", allowed));
      query.invalid(UserText.excerpt(name) + " is an unknown field (query.strict); " + advice);
    }
  }
}
