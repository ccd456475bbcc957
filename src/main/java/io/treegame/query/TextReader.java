package io.treegame.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.query.Tokenizer.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reads {@code [1,2,3] 3 1} and {@code root = [1,2,3], x = 1}. */
final class TextReader {
  private final Tokenizer tokens;
  private final Query query;

  private TextReader(byte[] bytes, int from, int to, Query query) {
    this.tokens = new Tokenizer(bytes, from, to);
    this.query = query;
  }

  static void read(byte[] bytes, int from, int to, Query query) {
    new TextReader(bytes, from, to, query).readQuery();
  }

  /** Reads a tree that a JSON query holds as a string. */
  static void readTreeInString(String text, Query query) {
    byte[] bytes = text.getBytes(UTF_8);
    TextReader reader = new TextReader(bytes, 0, bytes.length, query);
    if (reader.tokens.token() != Token.OPEN) {
      FieldValues.refuse(query, Field.ROOT, "the string " + UserText.excerpt(text));
      return;
    }
    try {
      reader.readTree();
      if (reader.tokens.token() != Token.END) {
        throw reader.unexpected("the end of the tree");
      }
    } catch (Rejection broken) {
      query.invalid("in the string that holds root, " + broken.reason);
    }
  }

  private void readQuery() {
    if (tokens.token() == Token.END) {
      throw Rejection.malformed("the query is empty; expected {\"root\":[1,2,3],\"x\":1}");
    }
    List<String> bare = new ArrayList<>();
    for (boolean first = true; tokens.token() != Token.END; first = false) {
      if (first && tokens.token() == Token.OPEN) {
        query.claim(Field.ROOT);
        readTree();
      } else if (tokens.field() != null) {
        readNamedValue();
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
  }

  private void assignBareNumbers(List<String> bare) {
    if (!bare.isEmpty() && (query.has(Field.N) || query.has(Field.X))) {
      throw Rejection.malformed(
          UserText.excerpt(bare.get(0)) + " has no name; name both n and x, or neither");
    }
    if (bare.size() == 2) {
      query.claim(Field.N);
      FieldValues.set(query, Field.N, bare.get(0), false);
      query.claim(Field.X);
      FieldValues.set(query, Field.X, bare.get(1), false);
    } else if (bare.size() == 1 && query.invalidField == null) {
      throw new Rejection(
          ErrorCode.MISSING_FIELD,
          UserText.excerpt(bare.get(0))
              + " after the tree could be n or x; give both, or write x = before it");
    }
  }

  private void readNamedValue() {
    Field field = Objects.requireNonNull(tokens.field());
    tokens.advance();
    tokens.advance();
    Token kind = tokens.token();
    if (field == Field.ROOT && kind == Token.OPEN) {
      FieldValues.claim(query, field);
      readTree();
      return;
    }
    if ((kind != Token.WORD && kind != Token.QUOTED) || tokens.peek() == Token.EQUALS) {
      throw unexpected("the value of " + field.label());
    }
    String text = tokens.text();
    boolean absent = kind == Token.WORD && text.length() > 1 && FieldValues.meansMissingChild(text);
    if (!absent && FieldValues.claim(query, field)) {
      boolean isString =
          kind == Token.QUOTED || (field == Field.ID && !text.matches("0|-?[1-9]\\d*"));
      if (field == Field.ROOT && isString) {
        readTreeInString(text, query);
      } else {
        FieldValues.set(query, field, text, isString);
      }
    }
    tokens.advance();
  }

  private void readTree() {
    tokens.advance();
    while (!tokens.skip(Token.CLOSE)) {
      String text = tokens.text();
      if (tokens.token() != Token.QUOTED
          && !isNumberLike(text)
          && !FieldValues.meansMissingChild(text)) {
        throw unexpected("a number or null as root[" + query.length + "]");
      }
      FieldValues.addEntry(query, text);
      tokens.advance();
      if (!tokens.skip(Token.COMMA) && tokens.token() != Token.CLOSE) {
        throw unexpected("a comma or ] after root[" + (query.length - 1) + "]");
      }
    }
  }

  static boolean isBareNumber(String text) {
    return isNumberLike(text) || text.equalsIgnoreCase("best");
  }

  /** Takes in fractions, which are a wrong value rather than wrong syntax. */
  private static boolean isNumberLike(String text) {
    return WholeNumber.parse(text) != WholeNumber.INVALID
        || text.matches("[-+]?\\d*+\\.?\\d*+(?<=\\d)([eE][-+]?\\d++)?");
  }

  private Rejection unexpected(String expected) {
    return Rejection.malformed("found " + tokens.rest() + ", but expected " + expected);
  }
}
