package io.treegame.query;

import io.treegame.output.Spelling;
import io.treegame.output.UserText;
import io.treegame.query.Draft.Extra;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies the defaults and the rules to the fields of a draft, whatever its format was. Each method
 * throws an {@link InvalidQueryException} for the first fault. The {@link Board} checks the tree.
 */
public final class Validator {
  private Validator() {}

  /** Returns the settings for the queries of a batch, given the fields beside its array. */
  public static QuerySettings defaultsIn(Draft beside, QuerySettings settings) {
    checkExtras(beside, settings.rules(), field -> field == Field.LAYOUT || field == Field.RULES);
    return settings.withDefaults(
        (Layout) choice(beside, Field.LAYOUT, settings.layout()),
        (Rules) choice(beside, Field.RULES, settings.rules()));
  }

  /** Returns the fault that a decoder has found, unless the fields before it have a worse one. */
  public static InvalidQueryException firstFault(
      Draft draft, QuerySettings settings, InvalidQueryException found) {
    try {
      if (found.code == ErrorCode.MISSING_FIELD) {
        checkFields(draft, settings);
      }
      return found;
    } catch (InvalidQueryException worse) {
      return worse;
    }
  }

  public static InvalidQueryException rootIsMissing(QuerySettings settings) {
    return InvalidQueryException.missing(
        settings.path().isEmpty()
            ? "root is missing; give the tree, as in [1,2,3]"
            : "there is no query at "
                + UserText.shortened(settings.path(), 80)
                + " (query.path), or its root is missing");
  }

  /** Checks the fields that the draft has, and turns its nodes and moves into labels. */
  static Question checkFields(Draft draft, QuerySettings settings) {
    Rules rules = (Rules) choice(draft, Field.RULES, settings.rules());
    Layout layout = (Layout) choice(draft, Field.LAYOUT, settings.layout());
    // A slip for the rules explains what would otherwise seem to be wrong with the tree.
    checkExtras(draft, rules, Field.RULES::equals);
    if (draft.has(Field.ROOT)) {
      checkTree(draft, rules);
    }
    if (draft.has(Field.N) && !Rules.CLASSIC.makeLabel(draft.values, draft.indexOf(Field.N))) {
      throw wrong(draft, Field.N, "a whole number");
    }
    boolean x = namesOpening(draft, Field.X, rules);
    boolean y = namesOpening(draft, Field.Y, rules);
    boolean isInProgress = draft.has(Field.MOVES) && checkMoves(draft, rules);
    checkExtras(draft, rules, field -> field != Field.RULES);
    String unknown = draft.firstUnknown();
    if (unknown != null && settings.strict()) {
      throw unknownField(unknown, settings.keep());
    }
    boolean scores = draft.has(Field.SCORES) && wantsScores(draft);
    return new Question(
        draft.isNested() ? Layout.LEVEL : layout, rules, x, y, isInProgress, scores);
  }

  static void requireFields(Draft draft, @Nullable QueryId id, QuerySettings settings) {
    if (id == null && draft.has(Field.ID)) {
      throw wrong(draft, Field.ID, "a string or an integer of up to 256 characters");
    }
    if (!draft.has(Field.ROOT)) {
      throw rootIsMissing(settings);
    }
    if (!draft.has(Field.X) && !draft.has(Field.MOVES)) {
      throw InvalidQueryException.missing(
          "x is missing; give red's node or \"best\", or the moves so far");
    }
  }

  private static Enum<?> choice(Draft draft, Field field, Enum<?> fallback) {
    Enum<?> choice = draft.has(field) ? choiceAt(draft, field, draft.indexOf(field)) : fallback;
    if (choice == null) {
      throw wrong(
          draft, field, field == Field.RULES ? "\"classic\" or \"open\"" : "\"level\" or \"heap\"");
    }
    return choice;
  }

  private static @Nullable Enum<?> choiceAt(Draft draft, Field field, int index) {
    return field.choiceNamed(draft.values.text(index).text());
  }

  private static boolean wantsScores(Draft draft) {
    int index = draft.indexOf(Field.SCORES);
    String word = draft.values.kind(index) == Kind.WORD ? draft.values.text(index).text() : "";
    if (!word.equalsIgnoreCase("true") && !word.equalsIgnoreCase("false")) {
      throw wrong(draft, Field.SCORES, "true or false");
    }
    return word.equalsIgnoreCase("true");
  }

  private static boolean namesOpening(Draft draft, Field field, Rules rules) {
    int index = draft.indexOf(field);
    if (index == Draft.ABSENT || rules.meansBest(draft.values, index)) {
      return false;
    }
    if (!rules.makeLabel(draft.values, index)) {
      throw wrong(draft, field, (rules == Rules.OPEN ? "a label" : rules.aLabel) + " or \"best\"");
    }
    return true;
  }

  private static void checkTree(Draft draft, Rules rules) {
    Values tree = draft.tree;
    if (draft.values.kind(draft.indexOf(Field.ROOT)) != Kind.LIST) {
      throw wrong(draft, Field.ROOT, "a list such as [1,2,3], or nested nodes");
    }
    if (tree.hasOnlySmallNumbers()) {
      return;
    }
    // A nested node has children of its own, so it cannot stand for a missing one.
    if (rules == Rules.CLASSIC && !draft.isNested()) {
      tree.removeIf(
          i -> tree.kind(i) == Kind.STRING && Rules.meansMissingChild(tree.text(i).text().strip()));
    }
    for (int node = 0; node < tree.size(); node++) {
      if (!rules.makeLabel(tree, node)) {
        boolean suitsOpen = rules == Rules.CLASSIC && node == 0 && tree.kind(0) == Kind.STRING;
        String advice = suitsOpen ? Board.OR_OPEN_RULES : "; write a missing child as null";
        throw wrong(Board.placeOf(draft, node), tree, node, rules.aLabel + advice);
      }
      if (tree.kind(node) != tree.kind(0)) {
        String like = "like the root: a tree's labels are all integers or all strings";
        throw wrong(Board.placeOf(draft, node), tree, node, like);
      }
    }
  }

  /** Returns whether the moves count, which an empty list beside x does not. */
  private static boolean checkMoves(Draft draft, Rules rules) {
    Values moves = draft.moves;
    if (draft.values.kind(draft.indexOf(Field.MOVES)) != Kind.LIST) {
      throw wrong(draft, Field.MOVES, "a list of nodes");
    }
    int labels = countLabels(moves, rules);
    if (labels < moves.length()) {
      String place = "moves[" + labels + "]";
      throw labels < moves.size() && moves.positions()[labels] == labels
          ? wrong(place, moves, labels, rules.aLabel)
          : InvalidQueryException.invalid(place + " is null, but a pass is not listed");
    }
    if (labels == 0 && draft.has(Field.X)) {
      return false;
    }
    for (int move = 0; move < 2; move++) {
      Field field = move == 0 ? Field.X : Field.Y;
      int index = draft.indexOf(field);
      if (index != Draft.ABSENT
          && (move >= labels || Ranking.compare(draft.values, index, moves, move) != 0)) {
        throw wrong(draft, field, "moves[" + move + "] if both are given; leave one of them out");
      }
    }
    return true;
  }

  /** Returns how many labels the list starts with, before any gap or other value. */
  private static int countLabels(Values list, Rules rules) {
    int count = 0;
    while (count < list.size()
        && list.positions()[count] == count
        && rules.makeLabel(list, count)) {
      count++;
    }
    return count;
  }

  private static void checkExtras(Draft draft, Rules rules, Predicate<@Nullable Field> chosen) {
    for (Extra extra : draft.extras) {
      if (chosen.test(extra.key().field())) {
        checkExtra(draft, extra, rules);
      }
    }
  }

  /** A slip counts only if its value fits, because senders have data under names like "payout". */
  private static void checkExtra(Draft draft, Extra extra, Rules rules) {
    Field field = Objects.requireNonNull(extra.key().field());
    if (!extra.key().isSlip()) {
      if (field != Field.RULES
          || choiceAt(draft, field, extra.index()) != choice(draft, field, rules)) {
        throw InvalidQueryException.invalid(
            field.label() + " comes twice, but a query takes each field once");
      }
    } else if (field == Field.MOVES
        ? fitsMoves(draft, extra, rules)
        : choiceAt(draft, field, extra.index()) != null) {
      throw InvalidQueryException.invalid(
          UserText.excerpt(extra.key().name())
              + " is an unknown field; did you mean "
              + field.label()
              + "? If not, list it in query.keep");
    }
  }

  private static boolean fitsMoves(Draft draft, Extra extra, Rules rules) {
    Values items = extra.items();
    if (draft.values.kind(extra.index()) != Kind.LIST
        || countLabels(items, rules) < items.length()) {
      return false;
    }
    return items.size() == 0
        ? !draft.has(Field.X)
        : draft.tree.size() == 0 || items.kind(0) == draft.tree.kind(0);
  }

  private static InvalidQueryException unknownField(String name, List<String> keep) {
    List<String> fields = Stream.of(Field.values()).map(Field::label).toList();
    List<String> allowed = Stream.concat(fields.stream(), keep.stream()).toList();
    String advice =
        Spelling.suggest(name, allowed)
            .or(
                () ->
                    fields.stream()
                        .filter(one -> name.length() == 2 && name.startsWith(one))
                        .findFirst())
            .map(meant -> "did you mean " + meant + "?")
            .orElse("the fields are " + String.join(", ", allowed));
    return InvalidQueryException.invalid(
        UserText.excerpt(name) + " is an unknown field (query.strict); " + advice);
  }

  private static InvalidQueryException wrong(Draft draft, Field field, String expected) {
    return wrong(field.label(), draft.values, draft.indexOf(field), expected);
  }

  private static InvalidQueryException wrong(
      String place, Values list, int index, String expected) {
    return InvalidQueryException.invalid(
        list.kind(index) == Kind.FAULT
            ? list.text(index).text()
            : place + " is " + list.describe(index) + ", but must be " + expected);
  }
}
