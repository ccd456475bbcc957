package io.treegame.batch.read;

import io.treegame.format.text.TextCursor;
import io.treegame.format.text.Tokenizer;
import io.treegame.format.text.Tokenizer.Token;
import io.treegame.output.Slice;
import io.treegame.query.Field;
import io.treegame.query.Rules;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the structure of a text query line by line, to find where it ends without fully parsing
 * it.
 */
final class TextOutline {

  private final Set<Field> fields = EnumSet.noneOf(Field.class);
  private Field latest = Field.ROOT;
  private int bareNumbers;
  private boolean hasTree;
  private boolean inTree;
  private boolean awaitsValue;
  private boolean endsInComma;
  private boolean isOnlyBrackets = true;

  /**
   * Returns whether the bytes look like the start of a query: a tree, or a field name followed by =
   * or a colon.
   */
  static boolean startsQuery(Slice text) {
    Tokenizer tokens = new Tokenizer(text);
    if (tokens.skip(Token.OPEN)) {
      return (tokens.token() == Token.QUOTED
              && tokens.peek() != Token.EQUALS
              && text.strip().at(0) != '{')
          || tokens.token() == Token.END
          || tokens.token() == Token.CLOSE
          || isEntry(tokens);
    }
    return isClearlyField(tokens, tokens.field());
  }

  /**
   * Returns whether the text starts with a field. This is more lenient than {@link #startsQuery},
   * so it is for places where no prose is expected.
   */
  static boolean mayStartQuery(Slice text) {
    return fieldAt(new Tokenizer(text)) != null;
  }

  /**
   * Returns whether the line is only a name and a colon or =, such as "Rules:", which could be
   * either a field or a heading.
   */
  static boolean mayBeHeading(Slice line) {
    Tokenizer name = new Tokenizer(line);
    Field field = name.field();
    return field != null && !isClearlyField(name, field) && name.following().peek() == Token.END;
  }

  /**
   * Returns the length of a field's name with its = or colon, if the text starts with them, or else
   * 0.
   */
  static int lengthOfFirstName(Slice text) {
    Tokenizer tokens = new Tokenizer(text);
    if (!isClearlyField(tokens, tokens.field())) {
      return 0;
    }
    tokens.advance();
    return tokens.end() - text.from();
  }

  /**
   * Cuts a query at the first word in which the search finds something. The tree, the id and quoted
   * text are not searched, because they are the user's own.
   */
  static Slice cutAtWord(Slice text, ToIntFunction<Slice> indexInWord) {
    Tokenizer tokens = new Tokenizer(text);
    while (tokens.token() != Token.END) {
      if (tokens.token() == Token.WORD && !tokens.isId()) {
        int index = indexInWord.applyAsInt(new Slice(text.bytes(), tokens.start(), tokens.end()));
        if (index >= 0) {
          return new Slice(text.bytes(), text.from(), tokens.start() + index);
        }
      }
      if (tokens.token() == Token.OPEN) {
        tokens.skipEntries();
      } else {
        tokens.advance();
      }
    }
    return text;
  }

  TextOutline add(Slice line) {
    isOnlyBrackets &= line.skipAll("[] \t").length() == 0;
    Tokenizer tokens = new Tokenizer(line);
    while (tokens.token() != Token.END) {
      Token token = tokens.token();
      Field field = inTree ? null : fieldAt(tokens);
      if (field != null) {
        fields.add(field);
        latest = field;
      } else if (token == Token.OPEN) {
        boolean isTree = !awaitsValue || (latest != Field.MOVES && latest != Field.RULES);
        fields.add(isTree ? Field.ROOT : latest);
        hasTree |= isTree;
        inTree = true;
      } else if (token == Token.CLOSE) {
        inTree = false;
      } else if (token == Token.WORD && !inTree && !awaitsValue && ++bareNumbers == 2) {
        fields.addAll(Set.of(Field.N, Field.X));
      }
      awaitsValue = token == Token.EQUALS;
      endsInComma = token == Token.COMMA;
      if (inTree) {
        tokens.skipEntries();
      } else {
        tokens.advance();
      }
    }
    return this;
  }

  /** Returns whether the line continues this query. */
  boolean continuesWith(Slice text) {
    Tokenizer tokens = new Tokenizer(text);
    Token first = tokens.token();
    if (fieldAt(tokens) != null) {
      TextOutline line = new TextOutline().add(text);
      boolean whole = line.hasRequiredFields();
      boolean isAfterHeading = awaitsValue && (latest == Field.MOVES || latest == Field.RULES);
      return !inTree
          && !whole
          && !isAfterHeading
          && bareNumbers == 0
          && !line.fields.removeAll(fields);
    }
    if (inTree) {
      return first == Token.CLOSE
          || first == Token.COMMA
          || first == Token.QUOTED
          || isEntry(tokens);
    }
    if (awaitsValue) {
      return first == Token.OPEN
          ? (latest == Field.ROOT && !hasTree && startsQuery(text))
              || (latest == Field.MOVES && !new TextOutline().add(text).hasRequiredFields())
          : tokens.peek() != Token.WORD && tokens.peek() != Token.EQUALS;
    }
    return !fields.contains(Field.X) && TextCursor.isBareNumber(tokens.text());
  }

  int fieldCount() {
    return fields.size() + bareNumbers;
  }

  /** Returns whether all there is so far is an empty pair of brackets. */
  boolean isOnlyBrackets() {
    return isOnlyBrackets && !inTree;
  }

  boolean awaitsValue() {
    return awaitsValue;
  }

  boolean isInTree() {
    return inTree;
  }

  /** Returns whether the query could end here. Optional fields may still follow. */
  boolean isComplete() {
    return hasRequiredFields() && !inTree && !awaitsValue;
  }

  private boolean hasRequiredFields() {
    return fields.contains(Field.ROOT)
        && (fields.contains(Field.X) || fields.contains(Field.MOVES));
  }

  /**
   * Returns whether the query must end here. One with named fields on several lines stays open,
   * because optional fields may follow.
   */
  boolean isClosed(boolean onItsFirstLine) {
    return isComplete() && (bareNumbers >= 2 || (onItsFirstLine && !endsInComma));
  }

  /**
   * Returns the field that starts at the token, or null. A misspelled name counts only before a
   * value that fits the field, or at the end of the line. "Rules:" and "Moves:" also start
   * sentences on a page, so before several words they too need a value that fits.
   */
  private static @Nullable Field fieldAt(Tokenizer name) {
    Field field = name.field();
    if (field == null || isClearlyField(name, field)) {
      return field;
    }
    Tokenizer value = name.following().following();
    boolean isOneWord = value.peek() != Token.WORD && value.peek() != Token.EQUALS;
    boolean isExact = Field.named(name.text()) != null;
    return value.token() == Token.END || (isExact && isOneWord) ? field : null;
  }

  /** Returns whether a field starts at the token even among prose, unlike at a heading "Rules:". */
  private static boolean isClearlyField(Tokenizer name, @Nullable Field field) {
    if (field == null) {
      return false;
    }
    boolean isExact = Field.named(name.text()) != null;
    return (isExact
            && ((field != Field.RULES && field != Field.MOVES)
                || name.following().text().equals("=")))
        || name.following().following().fits(field);
  }

  /**
   * Returns whether the token is a tree entry. A # followed by a word starts a comment, and is not
   * a missing child.
   */
  private static boolean isEntry(Tokenizer tokens) {
    String text = tokens.text();
    return (TextCursor.isBareNumber(text) || Rules.meansMissingChild(text))
        && tokens.peek() != Token.EQUALS
        && (tokens.peek() != Token.WORD || Character.isDigit(text.charAt(0)));
  }
}
