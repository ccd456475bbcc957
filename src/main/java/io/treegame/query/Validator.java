package io.treegame.query;

import io.treegame.output.Spelling;
import io.treegame.output.UserText;
import io.treegame.query.Draft.Extra;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies the defaults and the rules to the fields of a draft, whatever its format was. It throws
 * an {@link InvalidQueryException} for the first fault. The {@link Board} checks the tree's shape.
 */
public final class Validator {
  /**
   * What a draft asks. A null opening asks for the best one.
   *
   * @param isInProgress whether the draft's moves are to be played, in place of x and y
   */
  record Question(
      Layout layout,
      Rules rules,
      @Nullable Value n,
      @Nullable Value x,
      @Nullable Value y,
      boolean isInProgress,
      boolean scores) {}

  private Validator() {}

  /** Returns the settings for the queries of a batch, given the fields beside its array. */
  public static QuerySettings defaultsIn(Draft draft, QuerySettings settings) {
    return settings.withDefaults(
        (Layout) choice(draft, Field.LAYOUT, settings.layout()),
        (Rules) choice(draft, Field.RULES, settings.rules()));
  }

  public static InvalidQueryException rootIsMissing(QuerySettings settings) {
    String path = UserText.shortened(settings.path(), 80);
    return InvalidQueryException.missing(
        path.isEmpty()
            ? "root is missing; give the tree, as in [1,2,3]"
            : "there is no query at " + path + " (query.path), or its root is missing");
  }

  /** Checks the fields, and turns the nodes and the moves into labels. */
  static Question check(Draft draft, @Nullable QueryId id, QuerySettings settings) {
    Rules rules = (Rules) choice(draft, Field.RULES, settings.rules());
    Layout layout = (Layout) choice(draft, Field.LAYOUT, settings.layout());
    Zeros.resolve(draft, rules);
    require(id != null, draft, Field.ID, "a string or an integer of up to 256 characters");
    require(
        isList(draft.get(Field.ROOT)),
        draft,
        Field.ROOT,
        "a list such as [1,2,3], or nested nodes");
    if (!draft.tree.hasOnlySmallNumbers()) {
      checkNodes(draft, rules);
    }
    Value n = Rules.CLASSIC.labelOf(draft.get(Field.N));
    require(n != null, draft, Field.N, "a whole number");
    Value x = opening(draft, Field.X, rules);
    Value y = opening(draft, Field.Y, rules);
    boolean isInProgress = draft.has(Field.MOVES) && checkMoves(draft, x, y, rules);
    boolean scores = isWord(draft.get(Field.SCORES), "true");
    require(
        scores || isWord(draft.get(Field.SCORES), "false"), draft, Field.SCORES, "true or false");
    for (Extra extra : draft.extras) {
      Field field = extra.key().field();
      if (field != Field.LAYOUT
          && field != Field.RULES
          && (!extra.key().isSlip() || fitsMoves(draft, extra, rules))) {
        throw unwanted(extra.key());
      }
    }
    if (draft.firstUnknown != null && settings.strict()) {
      throw unknownField(draft.firstUnknown, settings.keep());
    }
    if (!draft.has(Field.ROOT)) {
      throw rootIsMissing(settings);
    }
    if (!draft.has(Field.X) && !draft.has(Field.MOVES)) {
      throw InvalidQueryException.missing(
          "x is missing; give red's node or \"best\", or the moves so far");
    }
    return new Question(
        draft.isNested ? Layout.LEVEL : layout, rules, n, x, y, isInProgress, scores);
  }

  /**
   * Returns the query's {@code layout} or {@code rules}, or the fallback if it names none. A
   * misspelt name is rejected only if its value would be valid for the field, because senders have
   * data of their own under names like "payout".
   */
  private static Enum<?> choice(Draft draft, Field field, Enum<?> fallback) {
    Value value = draft.get(field);
    Enum<?> choice = value == null ? fallback : field.choiceNamed(value.word());
    require(
        choice != null,
        draft,
        field,
        field == Field.RULES ? "\"classic\" or \"open\"" : "\"level\" or \"heap\"");
    for (Extra extra : draft.extras) {
      Enum<?> other = field.choiceNamed(extra.value().word());
      boolean isHarmless =
          extra.key().isSlip() ? other == null : other == choice && field == Field.RULES;
      if (extra.key().field() == field && !isHarmless) {
        throw unwanted(extra.key());
      }
    }
    return Objects.requireNonNull(choice);
  }

  private static @Nullable Value opening(Draft draft, Field field, Rules rules) {
    Value value = draft.get(field);
    if (value == null || rules.meansBest(value)) {
      return null;
    }
    Value label = rules.labelOf(value);
    require(
        label != null,
        draft,
        field,
        rules == Rules.OPEN
            ? "a label such as 7 or \"hall\", or \"best\""
            : "a whole number or \"best\"");
    return label;
  }

  private static void checkNodes(Draft draft, Rules rules) {
    Values tree = draft.tree;
    int entries = tree.size;
    // A nested node has children of its own, so it cannot stand for a missing one.
    if (rules == Rules.CLASSIC && !draft.isNested) {
      tree.removeIf(node -> node.kind() == Kind.STRING && Rules.meansMissingChild(node.word()));
    }
    int node = rules.makeLabels(tree);
    if (node < tree.size) {
      Value found = tree.get(node);
      boolean suitsOpen = rules == Rules.CLASSIC && node == 0 && found.kind() == Kind.STRING;
      // Open rules would make a node of a string that stood for a missing child.
      String advice = suitsOpen ? Board.OR_OPEN_RULES : "";
      advice += suitsOpen && tree.size == entries ? "" : "; write a missing child as null";
      String expected =
          rules.labelOf(found) == null
              ? rules.aLabel
              : (tree.kind(0) == Kind.STRING ? "a string" : "an integer")
                  + ", like the first label";
      throw wrong(draft.placeOf(node), found, expected + advice);
    }
  }

  /**
   * Checks the moves, and returns whether they are to be played. An empty list beside an x counts
   * as absent.
   */
  private static boolean checkMoves(
      Draft draft, @Nullable Value x, @Nullable Value y, Rules rules) {
    Values moves = draft.moves;
    require(
        isList(draft.get(Field.MOVES)) && moves.size == moves.length,
        draft,
        Field.MOVES,
        "a list of nodes, without null");
    for (int move = 0; move < moves.size; move++) {
      if (!rules.makeLabel(moves, move)) {
        throw wrong("moves[" + move + "]", moves.get(move), rules.aLabel);
      }
    }
    if (moves.size == 0 && draft.has(Field.X)) {
      return false;
    }
    require(
        isMove(x, moves, 0), draft, Field.X, "moves[0] if both are given; leave one of them out");
    require(
        isMove(y, moves, 1), draft, Field.Y, "moves[1] if both are given; leave one of them out");
    return true;
  }

  private static boolean isMove(@Nullable Value opening, Values moves, int move) {
    return opening != null && move < moves.size && opening.compareWith(moves.get(move)) == 0;
  }

  /**
   * Returns whether a field whose name is nearly "moves" holds what could be this query's moves.
   * Otherwise it is taken for the sender's own data, and ignored.
   */
  private static boolean fitsMoves(Draft draft, Extra slip, Rules rules) {
    Values items = slip.items();
    if (!isList(slip.value()) || rules.makeLabels(items) < items.length) {
      return false;
    }
    return items.size == 0
        ? !draft.has(Field.X)
        : draft.tree.size == 0 || items.kind(0) == draft.tree.kind(0);
  }

  private static boolean isList(@Nullable Value value) {
    return value != null && value.kind() == Kind.LIST;
  }

  private static boolean isWord(@Nullable Value value, String word) {
    return value != null && value.kind() == Kind.WORD && value.word().equalsIgnoreCase(word);
  }

  /** Requires that a field is fine, if the draft has it. */
  private static void require(boolean isFine, Draft draft, Field field, String expected) {
    Value value = draft.get(field);
    if (!isFine && value != null) {
      throw wrong(field.label(), value, expected);
    }
  }

  private static InvalidQueryException wrong(String place, Value found, String expected) {
    return InvalidQueryException.invalid(
        found.kind() == Kind.FAULT
            ? found.text().text()
            : place + " is " + found + ", but must be " + expected);
  }

  private static InvalidQueryException unwanted(Key key) {
    String field = Objects.requireNonNull(key.field()).label();
    return InvalidQueryException.invalid(
        key.isSlip()
            ? UserText.excerpt(key.name()) + " is an unknown field; did you mean " + field + "?"
            : field + " comes twice, but a query takes each field once");
  }

  private static InvalidQueryException unknownField(String name, List<String> keep) {
    List<String> known =
        Stream.concat(Field.ALL.stream().map(Field::label), keep.stream()).toList();
    Stream<String> initials =
        known.stream().filter(one -> name.length() == 2 && name.startsWith(one));
    String advice =
        Spelling.suggest(name, known)
            .or(initials::findFirst)
            .map(meant -> "did you mean " + meant + "?")
            .orElse("the fields are " + String.join(", ", known));
    return InvalidQueryException.invalid(
        UserText.excerpt(name) + " is an unknown field (query.strict); " + advice);
  }
}
