package io.treegame.format.text;

import io.treegame.format.spi.Cursor;
import io.treegame.format.text.Tokenizer.Token;
import io.treegame.output.Slice;
import io.treegame.query.Field;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.Kind;
import io.treegame.query.Rules;
import io.treegame.query.Value;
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
  private static final Value END = Value.of(Kind.END, Slice.EMPTY);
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

  /**
   * The n and x of {@code [1,2,3] 3 1}, which have no names. They are shown after all other fields,
   * once it is clear that there are two of them.
   */
  private final List<Slice> bare = new ArrayList<>();

  private int bareShown;
  private Slice name = ROOT;
  private Value value = Value.LIST;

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

  /** Returns whether the text has the form of a whole query. */
  public static boolean isQuery(Slice text) {
    TextCursor cursor = ofQuery(text);
    try {
      cursor.skip(cursor.next());
    } catch (InvalidQueryException broken) {
      return false;
    }
    Set<Field> fields = cursor.fields;
    return fields.contains(Field.ROOT)
        && (cursor.bareShown > 0 || fields.contains(Field.X) || fields.contains(Field.MOVES));
  }

  @Override
  public Kind next() {
    value = !hasStarted ? start() : list == null ? nextField() : nextEntry();
    return value.kind();
  }

  private Value start() {
    hasStarted = true;
    if (!source.isUtf8()) {
      throw InvalidQueryException.notUtf8(source.firstNonUtf8());
    }
    if (tokens.token() == Token.END) {
      throw InvalidQueryException.malformed(
          "the query is empty; expected {\"root\":[1,2,3],\"x\":1}");
    }
    return list == null ? Value.of(Kind.OBJECT, source) : openList(list);
  }

  @Override
  public Slice name() {
    return name;
  }

  @Override
  public Value value() {
    return value;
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
  public void readRun(@Nullable Values into) {
    tokens.resumeAt(EntryScanner.scan(source.bytes(), listStart, source.to(), into, true));
  }

  private Value nextField() {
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

  private Value nextBareNumber() {
    if (bareShown == bare.size()) {
      return END;
    }
    Slice text = bare.get(bareShown);
    if (fields.contains(Field.N) || fields.contains(Field.X)) {
      throw InvalidQueryException.malformed(
          text.excerpt() + " has no name; name both n and x, or neither");
    }
    if (bare.size() == 1) {
      throw InvalidQueryException.missing(
          text.excerpt() + " after the tree could be n or x; give both, or write x = before it");
    }
    name = NAMES_OF_BARE_NUMBERS.get(bareShown++);
    return Value.of(Kind.WORD, text);
  }

  private Value namedValue(Field field) {
    isFirst = false;
    name = tokens.slice();
    boolean isSlip = Field.named(tokens.text()) == null;
    if (isSlip && !tokens.following().following().fits(field)) {
      throw unexpected("a field such as x = 1");
    }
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
    Slice text = tokens.slice();
    boolean isStringId =
        field == Field.ID && (text.at(0) > '9' || !INTEGER_ID.matcher(tokens.text()).matches());
    // In a list, N and # stand for a missing child. As the value of a field they are more likely an
    // id or a typing mistake, so there they are not null. An id that a program printed as undefined
    // is echoed, which shows its author the mistake.
    boolean isEchoed = field == Field.ID && tokens.text().equalsIgnoreCase("undefined");
    Value scalar = readScalar(text.length() > 1 && !isEchoed);
    if (scalar.kind() == Kind.NULL) {
      return scalar;
    }
    fields.add(field);
    return isStringId ? Value.of(Kind.STRING, text) : scalar;
  }

  private Value openList(Field field) {
    fields.add(field);
    list = field;
    listStart = tokens.end();
    isFirst = true;
    tokens.advance();
    return Value.LIST;
  }

  private Value nextEntry() {
    String field = Objects.requireNonNull(list).label();
    if (!isFirst && !tokens.skip(Token.COMMA) && tokens.token() != Token.CLOSE) {
      boolean isEntry = tokens.token() == Token.WORD || tokens.token() == Token.QUOTED;
      String why = isEntry ? " (a wide gap may be a missing child; write null for one)" : "";
      throw unexpected("a comma or ] in " + field + why);
    }
    isFirst = false;
    if (tokens.skip(Token.CLOSE)) {
      list = null;
      return END;
    }
    if (tokens.token() != Token.QUOTED && !(tokens.token() == Token.WORD && isEntry())) {
      throw unexpected("a number or null in " + field + ", or a string in quotes under open rules");
    }
    Value entry = readScalar(true);
    // Text has no escapes, so this may not be the label that was meant.
    return entry.kind() == Kind.STRING && entry.text().indexOf('\\', 0) < entry.text().length()
        ? Value.fault(
            "the label " + entry.text().excerpt() + " has a backslash, so it needs a JSON list")
        : entry;
  }

  private boolean isEntry() {
    return list != Field.ROOT
        || tokens.smallNumber() >= 0
        || Rules.meansMissingChild(tokens.text())
        || isNumberLike(tokens.text());
  }

  private Value readScalar(boolean mayBeNull) {
    int number = tokens.smallNumber();
    Kind kind = tokens.token() == Token.QUOTED ? Kind.STRING : Kind.WORD;
    boolean isNull =
        number < 0 && kind == Kind.WORD && mayBeNull && Rules.meansMissingChild(tokens.text());
    Value scalar =
        number >= 0 ? Value.of(number) : Value.of(isNull ? Kind.NULL : kind, tokens.slice());
    tokens.advance();
    return scalar;
  }

  public static boolean isBareNumber(String text) {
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
