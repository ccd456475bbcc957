package io.treegame.query;

import io.treegame.query.Tokenizer.Token;
import java.util.EnumSet;
import java.util.Set;

/** Follows a text query line by line, just closely enough to tell where it ends. */
public final class TextOutline {
  private final Set<Field> fields = EnumSet.noneOf(Field.class);
  private Field latest = Field.ROOT;
  private int bareNumbers;
  private boolean inTree;
  private boolean awaitsValue;
  private boolean endsInComma;

  /** Returns whether a query could start like this: with a tree, or with a name and its sign. */
  public static boolean startsQuery(byte[] bytes, int from, int to) {
    Tokenizer tokens = new Tokenizer(bytes, from, to);
    if (tokens.skip(Token.OPEN)) {
      return tokens.token() == Token.END || tokens.token() == Token.CLOSE || isEntry(tokens);
    }
    return tokens.field() != null;
  }

  public void add(byte[] bytes, int from, int to) {
    Tokenizer tokens = new Tokenizer(bytes, from, to);
    for (; tokens.token() != Token.END; tokens.advance()) {
      Token token = tokens.token();
      Field field = inTree ? null : tokens.field();
      if (field != null) {
        fields.add(field);
        latest = field;
      } else if (token == Token.OPEN) {
        fields.add(Field.ROOT);
        inTree = true;
      } else if (token == Token.CLOSE) {
        inTree = false;
      } else if (token == Token.WORD && !inTree && !awaitsValue && ++bareNumbers == 2) {
        fields.addAll(Set.of(Field.N, Field.X));
      }
      awaitsValue = token == Token.EQUALS;
      endsInComma = token == Token.COMMA;
    }
  }

  /** Returns whether the line is a further part of this query. */
  public boolean goesOnWith(byte[] bytes, int from, int to) {
    Tokenizer tokens = new Tokenizer(bytes, from, to);
    Token first = tokens.token();
    if (tokens.field() != null) {
      TextOutline line = new TextOutline();
      line.add(bytes, from, to);
      boolean whole = line.fields.containsAll(Set.of(Field.ROOT, Field.X));
      return !inTree && !whole && bareNumbers == 0 && !line.fields.removeAll(fields);
    }
    if (inTree) {
      return first == Token.CLOSE || first == Token.COMMA || isEntry(tokens);
    }
    if (awaitsValue) {
      return first == Token.OPEN
          ? latest == Field.ROOT && startsQuery(bytes, from, to)
          : tokens.peek() != Token.WORD;
    }
    return !fields.contains(Field.X) && TextReader.isBareNumber(tokens.text());
  }

  public int fieldCount() {
    return fields.size() + bareNumbers;
  }

  public boolean awaitsValue() {
    return awaitsValue;
  }

  public boolean isInTree() {
    return inTree;
  }

  /** Returns whether the query could end here. Optional fields may still follow. */
  public boolean isComplete() {
    return fields.contains(Field.ROOT) && fields.contains(Field.X) && !inTree && !awaitsValue;
  }

  /** Returns whether it has to end here, unless it is a query with one field a line. */
  public boolean isClosed(boolean onItsFirstLine) {
    return isComplete() && (bareNumbers >= 2 || (onItsFirstLine && !endsInComma));
  }

  /** A # starts a comment unless a comma or bracket follows. */
  private static boolean isEntry(Tokenizer tokens) {
    String text = tokens.text();
    return (TextReader.isBareNumber(text) || FieldValues.meansMissingChild(text))
        && tokens.peek() != Token.EQUALS
        && (tokens.peek() != Token.WORD || Character.isDigit(text.charAt(0)));
  }
}
