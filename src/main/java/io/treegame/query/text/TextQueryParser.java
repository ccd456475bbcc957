package io.treegame.query.text;

import io.treegame.output.UserText;
import io.treegame.query.outcome.ErrorCode;
import io.treegame.query.parsed.EntryScanner;
import io.treegame.query.parsed.Field;
import io.treegame.query.parsed.FieldValues;
import io.treegame.query.parsed.InvalidQueryException;
import io.treegame.query.parsed.ParsedQuery;
import io.treegame.query.parsed.Slice;
import io.treegame.query.parsed.WholeNumber;
import io.treegame.query.text.Tokenizer.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads {@code [1,2,3] 3 1} and {@code root = [1,2,3], x = 1}. */
public final class TextQueryParser {
  private static final Pattern INTEGER_ID = Pattern.compile("0|-?[1-9]\\d*");

  private final Slice source;
  private final Tokenizer tokens;
  private final ParsedQuery query;

  private TextQueryParser(Slice source, ParsedQuery query) {
    this.source = source;
    this.tokens = new Tokenizer(source);
    this.query = query;
  }

  public static void read(Slice text, ParsedQuery query) {
    new TextQueryParser(text, query).readQuery();
  }

  /** Reads a tree that is a string of a JSON query, or a cell of a table. */
  public static void readTreeInString(Slice text, ParsedQuery query) {
    TextQueryParser parser = new TextQueryParser(text, query);
    if (parser.tokens.token() != Token.OPEN) {
      FieldValues.refuse(query, Field.ROOT, "the string " + UserText.excerpt(text.text()));
      return;
    }
    try {
      parser.readTree();
      if (parser.tokens.token() != Token.END) {
        throw parser.unexpected("the end of the tree");
      }
    } catch (InvalidQueryException broken) {
      query.invalid("in the string that holds root, " + broken.reason);
    }
  }

  /** Reads moves that are a string of a JSON query, or a cell of a table. */
  public static void readMovesInString(Slice text, ParsedQuery query) {
    TextQueryParser parser = new TextQueryParser(text, query);
    try {
      if (parser.tokens.token() != Token.OPEN) {
        throw parser.unexpected("a list of nodes");
      }
      parser.readMoves();
      if (parser.tokens.token() != Token.END) {
        throw parser.unexpected("the end of the moves");
      }
    } catch (InvalidQueryException broken) {
      query.labels().refuseMoves("in the string that holds moves, " + broken.reason);
    }
  }

  private void readQuery() {
    if (tokens.token() == Token.END) {
      throw InvalidQueryException.malformed(
          "the query is empty; expected {\"root\":[1,2,3],\"x\":1}");
    }
    List<String> bare = new ArrayList<>();
    for (boolean first = true; tokens.token() != Token.END; first = false) {
      Field field = tokens.field();
      if (first && tokens.token() == Token.OPEN) {
        query.claim(Field.ROOT);
        readTree();
      } else if (field != null) {
        readNamedValue(field);
      } else if (query.has(Field.ROOT) && bare.size() < 2 && isBareNumber(tokens.text())) {
        bare.add(tokens.text());
        tokens.advance();
      } else if (first) {
        throw unexpected("a query such as {\"root\":[1,2,3],\"x\":1} or [1,2,3] 3 1");
      } else {
        throw unexpected(bare.size() < 2 ? "n and x, or a field such as x = 1" : "the query's end");
      }
      tokens.skip(Token.COMMA);
    }
    assignBareNumbers(bare);
    if (query.has(Field.MOVES) && query.has(Field.X)) {
      throw InvalidQueryException.malformed("found both x and moves; give one of them");
    }
  }

  private void assignBareNumbers(List<String> bare) {
    if (!bare.isEmpty() && (query.has(Field.N) || query.has(Field.X))) {
      throw InvalidQueryException.malformed(
          UserText.excerpt(bare.get(0)) + " has no name; name both n and x, or neither");
    }
    if (bare.size() == 2) {
      query.claim(Field.N);
      FieldValues.set(query, Field.N, bare.get(0), false);
      query.claim(Field.X);
      FieldValues.set(query, Field.X, bare.get(1), false);
    } else if (bare.size() == 1 && query.invalidField == null) {
      throw new InvalidQueryException(
          ErrorCode.MISSING_FIELD,
          UserText.excerpt(bare.get(0))
              + " after the tree could be n or x; give both, or write x = before it");
    }
  }

  private void readNamedValue(Field field) {
    tokens.advance();
    tokens.advance();
    Token kind = tokens.token();
    if (field == Field.ROOT && kind == Token.OPEN) {
      FieldValues.claim(query, field);
      readTree();
      return;
    }
    if (field == Field.MOVES) {
      FieldValues.claim(query, field);
      readMoves();
      return;
    }
    if ((kind != Token.WORD && kind != Token.QUOTED) || tokens.peek() == Token.EQUALS) {
      throw unexpected("the value of " + field.label());
    }
    String text = tokens.text();
    boolean absent = kind == Token.WORD && text.length() > 1 && FieldValues.meansMissingChild(text);
    if (!absent && FieldValues.claim(query, field)) {
      boolean isString = kind == Token.QUOTED || (field == Field.ID && !isInteger(text));
      if (field == Field.ROOT && isString) {
        readTreeInString(Slice.of(text), query);
      } else {
        FieldValues.set(query, field, text, isString);
      }
    }
    tokens.advance();
  }

  private void readTree() {
    // Most trees are written as in JSON, which the fast scanner reads.
    int nodes = query.nodes;
    int length = query.length;
    int end =
        query.isOpen()
            ? EntryScanner.FAILED
            : new EntryScanner(query, true).scan(source.bytes(), tokens.end(), source.to());
    if (end != EntryScanner.FAILED) {
      tokens.resumeAt(end);
      return;
    }
    query.nodes = nodes;
    query.length = length;
    tokens.advance();
    while (!tokens.skip(Token.CLOSE)) {
      readEntry();
      tokens.advance();
      if (!tokens.skip(Token.COMMA) && tokens.token() != Token.CLOSE) {
        throw unexpected("a comma or ] after root[" + (query.length - 1) + "]");
      }
    }
  }

  private void readEntry() {
    int number = tokens.smallNumber();
    if (number >= 0 && !query.isOpen()) {
      query.addEntry(query.entryFor(number));
      return;
    }
    String text = tokens.text();
    if (tokens.token() != Token.QUOTED && FieldValues.meansMissingChild(text)) {
      query.addMissingChild();
    } else if (isQuotedLabel() || isNumberLike(text)) {
      FieldValues.addEntry(query, text, tokens.token() == Token.QUOTED);
    } else {
      throw unexpected(
          "a number or null as root[" + query.length + "], or a string in quotes under open rules");
    }
  }

  private void readMoves() {
    tokens.advance();
    while (!tokens.skip(Token.CLOSE)) {
      if (tokens.token() != Token.WORD && tokens.token() != Token.QUOTED) {
        throw unexpected("a node in moves");
      }
      query.labels().addMove(tokens.text(), isQuotedLabel());
      tokens.advance();
      if (!tokens.skip(Token.COMMA) && tokens.token() != Token.CLOSE) {
        throw unexpected("a comma or ] in moves");
      }
    }
  }

  /** Text has no escapes, so a label with a backslash may not be the one that was meant. */
  private boolean isQuotedLabel() {
    if (query.isOpen() && tokens.token() == Token.QUOTED && tokens.text().contains("\\")) {
      query.invalid(
          "the label "
              + UserText.excerpt(tokens.text())
              + " has a backslash, so it needs a JSON list");
    }
    return tokens.token() == Token.QUOTED;
  }

  private static boolean isInteger(String text) {
    return text.charAt(0) <= '9' && INTEGER_ID.matcher(text).matches();
  }

  static boolean isBareNumber(String text) {
    return isNumberLike(text) || text.equalsIgnoreCase("best");
  }

  /**
   * Also accepts fractions, so that they are reported as invalid values instead of as syntax
   * errors.
   */
  private static boolean isNumberLike(String text) {
    return WholeNumber.parse(text) != WholeNumber.INVALID
        || text.matches("[-+]?\\d*+\\.?\\d*+(?<=\\d)([eE][-+]?\\d++)?");
  }

  private InvalidQueryException unexpected(String expected) {
    return InvalidQueryException.malformed("found " + tokens.rest() + ", but expected " + expected);
  }
}
