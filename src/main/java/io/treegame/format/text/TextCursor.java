package io.treegame.format.text;

import io.treegame.format.spi.Cursor;
import io.treegame.format.text.Tokenizer.Token;
import io.treegame.query.Field;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.Kind;
import io.treegame.query.Rules;
import io.treegame.query.Slice;
import io.treegame.query.Values;
import io.treegame.query.WholeNumber;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Shows {@code [1,2,3] 3 1} and {@code root = [1,2,3], x = 1} as an object with named fields. It
 * also reads a list that stands in a string or in a table's cell.
 */
public final class TextCursor implements Cursor {
  private static final Pattern INTEGER_ID = Pattern.compile("0|-?[1-9]\\d*");
  private static final Slice ROOT = Slice.of("root");
  private static final List<Slice> NAMES_OF_BARE_NUMBERS = List.of(Slice.of("n"), Slice.of("x"));

  private final Slice source;
  private final Tokenizer tokens;
  private boolean hasStarted;
  private boolean isFirst = true;
  private final Set<Field> fields = EnumSet.noneOf(Field.class);

  /** The field whose list is open, and where the list's first entry may start. */
  private @Nullable Field list;

  private int listStart;

  /** Numbers without a name. They are shown last, once it is clear that there are two. */
  private final List<Slice> bare = new ArrayList<>();

  private int bareShown;
  private Slice name = ROOT;
  private Slice text = Slice.EMPTY;
  private long integer;

  private TextCursor(Slice source, @Nullable Field list) {
    this.source = source;
    this.list = list;
    tokens = new Tokenizer(source);
  }

  public static TextCursor ofQuery(Slice text) {
    return new TextCursor(text, null);
  }

  /** Returns a cursor before the field's list, or null if the text does not start like a list. */
  public static @Nullable TextCursor ofList(Slice text, @Nullable Field field) {
    TextCursor cursor = new TextCursor(text, field);
    return cursor.tokens.token() == Token.OPEN ? cursor : null;
  }

  @Override
  public Kind next() {
    if (hasStarted) {
      return list == null ? nextField() : nextEntry();
    }
    hasStarted = true;
    if (!source.isUtf8()) {
      throw InvalidQueryException.notUtf8(source.firstNonUtf8());
    }
    if (tokens.token() == Token.END) {
      throw InvalidQueryException.malformed(
          "the query is empty; expected {\"root\":[1,2,3],\"x\":1}");
    }
    return list == null ? Kind.OBJECT : openList(list);
  }

  @Override
  public Slice name() {
    return name;
  }

  @Override
  public long integer() {
    return integer;
  }

  @Override
  public Slice text() {
    return text;
  }

  @Override
  public Slice consumed() {
    return new Slice(source.bytes(), source.from(), tokens.start());
  }

  @Override
  public void expectEnd() {
    if (tokens.token() != Token.END) {
      throw unexpected("the end of the list");
    }
  }

  @Override
  public void readNumbers(@Nullable Values into) {
    tokens.resumeAt(EntryScanner.scan(source.bytes(), listStart, source.to(), into, true));
  }

  private Kind nextField() {
    if (isFirst && tokens.token() == Token.OPEN) {
      return openList(Field.ROOT);
    }
    for (; isFirst || tokens.skip(Token.COMMA) || tokens.token() != Token.END; tokens.advance()) {
      Field field = tokens.field();
      if (field != null) {
        return namedValue(field);
      } else if (isFirst) {
        throw unexpected("a query such as {\"root\":[1,2,3],\"x\":1} or [1,2,3] 3 1");
      } else if (tokens.token() == Token.END) {
        break;
      } else if (!fields.contains(Field.ROOT) || bare.size() == 2 || !isBareNumber(tokens.text())) {
        throw unexpected(bare.size() < 2 ? "n and x, or a field such as x = 1" : "the query's end");
      }
      bare.add(tokens.slice());
    }
    return nextBareNumber();
  }

  private Kind nextBareNumber() {
    if (bareShown == bare.size()) {
      return Kind.END;
    }
    text = bare.get(bareShown);
    if (fields.contains(Field.N) || fields.contains(Field.X)) {
      throw InvalidQueryException.malformed(
          text.excerpt() + " has no name; name both n and x, or neither");
    }
    if (bare.size() == 1) {
      throw InvalidQueryException.missing(
          text.excerpt() + " after the tree could be n or x; give both, or write x = before it");
    }
    name = NAMES_OF_BARE_NUMBERS.get(bareShown++);
    return Kind.WORD;
  }

  private Kind namedValue(Field field) {
    isFirst = false;
    name = tokens.slice();
    tokens.advance();
    tokens.advance();
    Token token = tokens.token();
    if (token == Token.OPEN
        && (field == Field.ROOT || field == Field.MOVES || field == Field.RULES)) {
      return openList(field);
    }
    if ((token != Token.WORD && token != Token.QUOTED) || tokens.peek() == Token.EQUALS) {
      throw unexpected("the value of " + field.label());
    }
    // N and # stand for a missing child, but as a whole field they are more likely an id or a slip.
    Kind kind = readScalar(tokens.slice().length() > 1);
    if (kind == Kind.NULL) {
      return kind;
    }
    fields.add(field);
    return field != Field.ID || token == Token.QUOTED
        ? kind
        : text.at(0) <= '9' && INTEGER_ID.matcher(text.limit(1024).text()).matches()
            ? Kind.WORD
            : Kind.STRING;
  }

  private Kind openList(Field field) {
    fields.add(field);
    list = field;
    listStart = tokens.end();
    isFirst = true;
    tokens.advance();
    return Kind.LIST;
  }

  private Kind nextEntry() {
    String field = Objects.requireNonNull(list).label();
    if (!isFirst && !tokens.skip(Token.COMMA) && tokens.token() != Token.CLOSE) {
      throw unexpected("a comma or ] in " + field);
    }
    isFirst = false;
    if (tokens.skip(Token.CLOSE)) {
      list = null;
      return Kind.END;
    }
    boolean isEntry =
        tokens.token() == Token.WORD
            ? list != Field.ROOT
                || tokens.smallNumber() >= 0
                || Rules.meansMissingChild(tokens.text())
                || isNumberLike(tokens.text())
            : tokens.token() == Token.QUOTED;
    if (!isEntry) {
      throw unexpected("a number or null in " + field + ", or a string in quotes under open rules");
    }
    Kind kind = readScalar(true);
    if (kind == Kind.STRING && text.indexOf('\\', 0) < text.length()) {
      // Text has no escapes, so this may not be the label that was meant.
      text = Slice.of("the label " + text.excerpt() + " has a backslash, so it needs a JSON list");
      return Kind.FAULT;
    }
    return kind;
  }

  private Kind readScalar(boolean mayBeNull) {
    text = tokens.slice();
    integer = tokens.smallNumber();
    Kind kind =
        integer >= 0
            ? Kind.INTEGER
            : tokens.token() == Token.QUOTED
                ? Kind.STRING
                : mayBeNull && Rules.meansMissingChild(tokens.text()) ? Kind.NULL : Kind.WORD;
    tokens.advance();
    return kind;
  }

  static boolean isBareNumber(String text) {
    return isNumberLike(text) || text.equalsIgnoreCase("best");
  }

  /** Also accepts fractions, so that they are invalid values rather than syntax errors. */
  private static boolean isNumberLike(String text) {
    return WholeNumber.parse(text) != WholeNumber.INVALID
        || text.matches("[-+]?\\d*+\\.?\\d*+(?<=\\d)([eE][-+]?\\d++)?");
  }

  private InvalidQueryException unexpected(String expected) {
    return InvalidQueryException.malformed("found " + tokens.rest() + ", but expected " + expected);
  }
}
