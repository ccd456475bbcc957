package io.treegame.format.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.Board;
import io.treegame.format.Answers;
import io.treegame.format.Engine;
import io.treegame.format.PlainDecoder;
import io.treegame.format.spi.Cursor;
import io.treegame.output.Slice;
import io.treegame.query.Kind;
import io.treegame.query.QuerySettings;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Holds the cursor and the scanner to Jackson. */
public class JsonCursorTest {
  /** Markdown's brackets, and a surrogate in a name, where Jackson refuses half of a pair. */
  private static final Pattern BEYOND_JACKSON =
      Pattern.compile("\\\\[\\[\\]]|\\\\u[dD][89a-fA-F](?:[^\"\\\\]++|\\\\.)*+\"\\s*+:");

  private static final Pattern OUTSIDE_STRINGS = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|\\[");
  private static final String[] FRAGMENTS =
      ("0~1~9~00~-~.~e~,~,,~:~ ~\t~\n"
           + "~\0~\u007f~\u00ff~[~]~{~}~\"~\\~null~nul~true~\"best\"~12345678~"
           + "4294967297~E+~\\u~\\ud83d~\\u0022~\u00c3~\u0080~\"x\":1,~\"X\":1,~\"tree\":[1],~\"y\":null,~\"layout\":\"heap\",")
          .split("~", -1);

  private static final List<String> IDS =
      List.of(
          "\"q\"",
          "123456789012345678901",
          "\"zo\u00eb \u6811 \ud83c\udf33\"",
          "\"zo\\u00eb \\u6811 \\uD83C\\udf33\\/\\u0041\"");

  private static final List<String> SCALARS =
      List.of(
          "null",
          "true",
          "false",
          "0",
          "-0",
          "-12",
          "1700000000.123",
          "1e9",
          "0.5E-07",
          "2e+3",
          "\"\"",
          "\"\\\"\\\\\\/\\b\\f\\n\\r\\t\\u0000\u007f\"",
          IDS.get(2),
          IDS.get(3));

  private static final JsonFactory JACKSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .build())
          .build();

  // The engines are shared, so that state that leaks from one query into the next fails a test.
  private static final Engine SCANNING = Answers.engine(QuerySettings.DEFAULT);
  private static final Engine PLAIN = Answers.engine(QuerySettings.DEFAULT);

  /**
   * Requires that the cursor accepts exactly the objects that Jackson does, with the same tokens,
   * and that the scanner changes no result. The cursor reads from the middle of an array, between
   * bytes that would change the result if it read out of bounds.
   */
  public static String assertAgreesWithJackson(byte[] query) {
    String bytes = new String(query, ISO_8859_1);
    byte[] padded = ("1," + bytes + ",1],\"x\":1}".repeat(query.length % 9)).getBytes(ISO_8859_1);
    Slice value = new Slice(padded, 2, 2 + query.length);
    String result = Answers.json(SCANNING.answer(value, PlainDecoder.INSTANCE));
    if (!bytes.startsWith("{") || BEYOND_JACKSON.matcher(bytes).find()) {
      return result;
    }
    List<String> expected = tokensByJackson(query);
    assertThat(JsonCursor.isOneValue(value)).as(bytes).isEqualTo(expected != null);
    if (expected != null) {
      assertThat(tokens(new JsonCursor(value, Integer.MAX_VALUE))).isEqualTo(expected);
      // A line break after each bracket keeps the scanner from starting.
      String unscannable =
          OUTSIDE_STRINGS
              .matcher(bytes)
              .replaceAll(found -> found.group().equals("[") ? "[\n" : "$0");
      assertThat(
              Answers.json(
                  PLAIN.answer(Slice.of(unscannable.getBytes(ISO_8859_1)), PlainDecoder.INSTANCE)))
          .isEqualTo(result);
    }
    return result;
  }

  /** Returns null for anything but one valid value. */
  private static List<String> tokensByJackson(byte[] value) {
    List<String> tokens = new ArrayList<>();
    String text = new String(value, UTF_8);
    try (JsonParser json = JACKSON.createParser(ObjectReadContext.empty(), text)) {
      do {
        JsonToken token = json.nextToken();
        tokens.add(
            token.isStructEnd()
                ? "end"
                : token.isNumeric() && json.getString().equals("NaN") ? "null" : json.getString());
      } while (!json.streamReadContext().inRoot());
      return json.nextToken() == null && Arrays.equals(text.getBytes(UTF_8), value) ? tokens : null;
    } catch (JacksonException broken) {
      return null;
    }
  }

  private static List<String> tokens(Cursor cursor) {
    List<String> tokens = new ArrayList<>();
    Deque<Kind> open = new ArrayDeque<>();
    do {
      Kind kind = cursor.next();
      if (kind != Kind.END && open.peek() == Kind.OBJECT) {
        tokens.add(cursor.name().text());
      }
      tokens.add(
          switch (kind) {
            case OBJECT -> "{";
            case LIST -> "[";
            case END, NULL -> kind.name().toLowerCase(Locale.ROOT);
            case INTEGER -> Long.toString(cursor.value().integer());
            default -> cursor.value().text().text();
          });
      if (kind.isContainer()) {
        open.push(kind);
      } else if (kind == Kind.END) {
        open.pop();
      }
    } while (!open.isEmpty());
    return tokens;
  }

  @Property(seed = "1", tries = 2000)
  void bothAnswerOrdinaryQueries(@ForAll long seed) {
    Random random = new Random(seed);
    Board board = Board.random(1 + 2 * random.nextInt(random.nextInt(20) == 0 ? 80 : 12), random);
    int x = 1 + random.nextInt(board.n);
    byte[] query = ordinary(board, x, random).getBytes(ISO_8859_1);
    assertThat(assertAgreesWithJackson(query)).endsWith(board.answer(x));
  }

  @Property(seed = "2", tries = 2000)
  void bothGiveTheSameResultForDamagedQueries(@ForAll long seed) {
    Random random = new Random(seed);
    String query = ordinary(Board.random(1 + 2 * random.nextInt(40), random), 1, random);
    for (int variant = 0; variant < 25; variant++) {
      StringBuilder damaged = new StringBuilder(query);
      for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
        int at = random.nextInt(damaged.length() + 1);
        String fragment = random.nextInt(4) == 0 ? "" : FRAGMENTS[random.nextInt(FRAGMENTS.length)];
        damaged.replace(at, at + (random.nextInt(20) == 0 ? 999 : random.nextInt(3)), fragment);
      }
      assertAgreesWithJackson(damaged.toString().getBytes(ISO_8859_1));
    }
  }

  @Example
  void bothGiveTheSameResultWithAnyByteAtAnyPlaceOfAList() {
    String root = Board.random(17, new Random(3)).root().replaceFirst(",", ", ");
    assertAgreesAfterAnyDamage(("{\"root\":" + root + ",\"x\":1,\"n\":17}").getBytes(UTF_8));
  }

  @Example
  void bothGiveTheSameResultWithAnyByteAtAnyPlaceOfAListOfStrings() {
    String root = "[\"a\",\"\", null,\"a longer one\", \"b\",null,\"c\"]";
    byte[] query = ("{\"rules\":\"open\",\"x\":\"b\",\"root\":" + root + "}").getBytes(UTF_8);
    assertThat(assertAgreesWithJackson(query)).contains("\"n\":5,");
    assertAgreesAfterAnyDamage(query);
  }

  @Example
  void bothReadANumberOfAnyLengthAtAnyPlaceOfABlock() {
    for (int spaces = 0; spaces < 80; spaces++) {
      for (int digits = 1; digits <= 17; digits++) {
        String number = "98765432109876543".substring(0, digits);
        String query = "{\"root\":[1," + " ".repeat(spaces) + number + ",2,null,null],\"x\":1}";
        assertThat(assertAgreesWithJackson(query.getBytes(ISO_8859_1)))
            .contains("root[1] is " + number + ",");
      }
    }
  }

  @Example
  void bothReadEveryLongAndNothingBeyond() {
    for (int bits = 0; bits <= 65; bits++) {
      for (int step = -1; step <= 0; step++) {
        BigInteger size = BigInteger.ONE.shiftLeft(bits).add(BigInteger.valueOf(step));
        for (BigInteger label : List.of(size, size.negate())) {
          String query =
              "{\"rules\":\"open\",\"root\":[%s,77,78],\"x\":77,\"scores\":false}".formatted(label);
          assertThat(assertAgreesWithJackson(query.getBytes(UTF_8)))
              .contains(label.bitLength() < 64 ? "\"y\":" + label + "," : "invalid_field");
        }
      }
    }
  }

  @Example
  void bothGiveTheSameResultWithAnyByteAtAnyPlaceOfAnIdOrAnUnknownField() {
    String text = "\"\u00eb\u0800\ud7ff\ud83c\udf33\\u00eb\\ud83c\\udf33\"";
    String unknown = "\"Trie\":{" + text + ":[-1.5e+3,true,{},[],\"\\n\"]}";
    byte[] query = ("{" + unknown + ",\"root\":[1],\"x\":1,\"id\":" + text + "}").getBytes(UTF_8);
    assertAgreesAfterAnyDamage(query);
  }

  @Example
  void bothWriteAnyCharacterOfAnIdAlike() {
    for (int point = 0; point <= Character.MAX_CODE_POINT; point += point < 0x2100 ? 1 : 127) {
      String raw = Character.toString(point);
      assertAgreesWithJackson(withField("\"id\":\"" + raw + "\""));
      String escaped = raw.chars().mapToObj("\\u%04x"::formatted).collect(joining());
      assertAgreesWithJackson(withField("\"id\":\"" + escaped + "\""));
    }
  }

  @Example
  void bothLimitAnIdByItsCharacters() {
    for (String character : List.of("a", "\u00eb", "\\u00eb", "\ud83c\udf33")) {
      for (int length = 253; length <= 258; length++) {
        String start = "\"id\":\"" + character.repeat(length - 1);
        assertThat(assertAgreesWithJackson(withField(start + "\u00eb\"")).contains("invalid_field"))
            .isEqualTo(length > 256);
      }
    }
  }

  @Example
  void deepNestingIsTooLarge() {
    byte[] query = withField("\"deep\":" + "[".repeat(50_000) + "]".repeat(50_000));
    assertThat(assertAgreesWithJackson(query)).contains("too_large");
  }

  /** Cuts the query off at each place, and puts each byte in each place. */
  private static void assertAgreesAfterAnyDamage(byte[] query) {
    for (int at = 0; at < query.length; at++) {
      assertAgreesWithJackson(Arrays.copyOf(query, at));
      byte[] damaged = query.clone();
      for (int value = 0; value < 256; value++) {
        damaged[at] = (byte) value;
        assertAgreesWithJackson(damaged);
      }
    }
  }

  private static byte[] withField(String field) {
    return ("{\"root\":[1],\"x\":1," + field + "}").getBytes(UTF_8);
  }

  private static String anyValue(int depth, Random random) {
    if (depth == 0 || random.nextInt(3) == 0) {
      return SCALARS.get(random.nextInt(SCALARS.size()));
    }
    boolean isObject = random.nextBoolean();
    return Stream.generate(() -> (isObject ? "\"x\":" : "") + anyValue(depth - 1, random))
        .limit(random.nextInt(4))
        .collect(joining(",", isObject ? "{" : "[", isObject ? "}" : "]"));
  }

  /** Returns a query with one character for each of its bytes, so that any byte can be damaged. */
  private static String ordinary(Board board, int x, Random random) {
    List<String> fields = new ArrayList<>(List.of("\"root\":" + board.root(), "\"x\":" + x));
    for (String optional :
        List.of(
            "\"n\":" + board.n,
            "\"id\":" + IDS.get(random.nextInt(IDS.size())),
            "\"userId\":" + anyValue(0, random),
            "\"meta\":" + anyValue(3, random),
            random.nextBoolean() ? "\"y\":\"best\"" : "\"y\":null",
            "\"layout\":\"level\"",
            "\"scores\":false",
            "\"sender\":\"x\"",
            "\"sentAtMillis\":1700000000000")) {
      if (random.nextBoolean()) {
        fields.add(optional);
      }
    }
    Collections.shuffle(fields, random);
    String compact = new String(("{" + String.join(",", fields) + "}").getBytes(UTF_8), ISO_8859_1);
    return switch (random.nextInt(3)) {
      case 0 -> compact;
      case 1 -> compact.replaceAll("[,:]", "$0 ");
      default -> compact.replaceAll("[,:\\[\\]{}]", " $0\r\n\t");
    };
  }
}
