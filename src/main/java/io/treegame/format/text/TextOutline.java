package io.treegame.format.text;

import io.treegame.format.text.Tokenizer.Token;
import io.treegame.query.Field;
import io.treegame.query.Rules;
import io.treegame.query.Slice;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.ToIntFunction;

/**
 * Tracks the structure of a text query line by line, to find where it ends without fully parsing
 * it.
 */
public final class TextOutline {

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
  public static boolean startsQuery(Slice text) {
    Tokenizer tokens = new Tokenizer(text);
    if (tokens.skip(Token.OPEN)) {
      return (tokens.token() == Token.QUOTED
              && tokens.peek() != Token.EQUALS
              && text.strip().at(0) != '{')
          || tokens.token() == Token.END
          || tokens.token() == Token.CLOSE
          || isEntry(tokens);
    }
    return tokens.isClearlyField();
  }

  /** Returns whether the text starts with what is a field, unless it stands among prose. */
  public static boolean mayStartQuery(Slice text) {
    return new Tokenizer(text).field() != null;
  }

  /** Returns the length of a field's name and its sign, if the text starts with them, or else 0. */
  public static int lengthOfFirstName(Slice text) {
    Tokenizer tokens = new Tokenizer(text);
    if (!tokens.isClearlyField()) {
      return 0;
    }
    tokens.advance();
    return tokens.end() - text.from();
  }

  /**
   * Cuts a query at the first word in which the search finds something. The tree, the id and quoted
   * text are not searched, because they are the user's own.
   */
  public static Slice cutAtWord(Slice text, ToIntFunction<Slice> indexInWord) {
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

  public TextOutline add(Slice line) {
    isOnlyBrackets &= line.skipAll("[] \t").length() == 0;
    Tokenizer tokens = new Tokenizer(line);
    while (tokens.token() != Token.END) {
      Token token = tokens.token();
      Field field = inTree ? null : tokens.field();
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
  public boolean continuesWith(Slice text) {
    Tokenizer tokens = new Tokenizer(text);
    Token first = tokens.token();
    if (tokens.field() != null) {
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

  public int fieldCount() {
    return fields.size() + bareNumbers;
  }

  /** Returns whether all there is so far is an empty pair of brackets. */
  public boolean isOnlyBrackets() {
    return isOnlyBrackets && !inTree;
  }

  public boolean awaitsValue() {
    return awaitsValue;
  }

  public boolean isInTree() {
    return inTree;
  }

  /** Returns whether the query could end here. Optional fields may still follow. */
  public boolean isComplete() {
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
  public boolean isClosed(boolean onItsFirstLine) {
    return isComplete() && (bareNumbers >= 2 || (onItsFirstLine && !endsInComma));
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
