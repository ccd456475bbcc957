package io.treegame.batch.read;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.format.Answers;
import io.treegame.format.Engine;
import io.treegame.format.PlainDecoder;
import io.treegame.output.Slice;
import io.treegame.query.Layout;
import io.treegame.query.Outcome;
import io.treegame.query.QuerySettings;
import io.treegame.query.Rejection;
import io.treegame.query.Rules;
import io.treegame.query.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the tables below, ¶ is a line end, ⇥ a tab, ¤ a byte order mark and T the tree [1,2,3]. */
class TablesTest {
  private static final QuerySettings SETTINGS =
      new QuerySettings(1 << 20, Layout.LEVEL, Rules.CLASSIC, "", false, List.of("k"));
  private static final String ANSWER = Answers.json("{\"root\":[1,2,3],\"x\":2}");

  /** Here ok is the answer for T with x = 2, and code@line is a rejection. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '§',
      textBlock =
          """
          c⇥root⇥x¶"big⇥T⇥2¶plain⇥T⇥2¶12"⇥T⇥2             → malformed@2 ok ok
          c;root;x¶"big;T;2¶12";T;2                        → malformed@2 ok
          root,x,c¶T,2,"big¶T,2,12"                        → malformed@2 ok
          root|x¶"T|2¶T"|2                                 → malformed@2 invalid_field@3
          root;x¶"1 2 3;2¶1 2 3;2¶1 2 3;2"                 → malformed@2 ok invalid_field@4
          c;root;x¶"big;oops;2¶12";T;2                     → malformed@2 ok
          c;root;x¶"short¶b;T;2¶12";T;2                    → malformed@2 ok ok
          root;x;c¶T;2;"big¶x;root;c¶2;T;12"               → malformed@2 ok
          root,x,c¶T,2,"big¶T,2,"one¶two"¶T,2,"last        → malformed@2 ok malformed@5
          c,root,x¶"a, b, c¶1, 2 beds, 3¶d, e",T,2          → ok
          c,root,x¶"a, b, c¶d, e, f¶¶g",T,2                → ok
          n,c,root,x¶3,"Main Street¶Town, State","T",2     → ok
          n,c,root,x¶3,"He said, ""hi""¶well, bye","T",2   → ok
          n,c,x,root¶3,"May 3, 2024¶thanks, Bob",2,"T"     → ok
          n⇥c⇥root⇥x¶3⇥"big⇥T⇥¶3⇥12"⇥T⇥2                   → malformed@2 ok
          n,c,root,x¶3,"big, one,T,2¶3,12",T,2             → malformed@2 ok
          root;x;c¶T;2;"big¶T;;plain¶T;2;12"               → malformed@2 missing_field@3 ok
          root,x,y¶# was: root,y,x¶T,2,1                   → invalid_field@2 ok
          x,y,root¶2,1,"T"y,x,root¶1,2,"T"                 → malformed@2 malformed@3
          root,x,y¶T,2,<NA>                                → ok
          c,root,x,d¶"a¶b",T,2,"c, d¶e, f"                 → ok
          root,x¶"[1,¶2,3¶]",2                             → ok
          root,x,y¶T,2,¶y,root,x¶,T,2                      → ok ok
          root,x¶T,2¶c;x;d;root¶a;2;b;T¶root⇥x¶T⇥2         → ok ok ok
          root,x¶T,2¶¤"x";"root"¶2;T                       → ok ok
          root,x¶T,2¶Week two¶¶x,root¶2,T                  → ok invalid_field@3 ok
          root,x¶T,2¶Week two,¶¤sep=:¶x:root¶2:T           → ok invalid_field@3 ok
          c,root,x¶a,T,2¶b,,¶root,x¶T,2                    → ok missing_field@3 ok
          root,x¶T,2x,root¶2,T                             → malformed@2 malformed@3
          id,root,x,y¶a,T,2,1id,root,y,x¶b,T,1,2¶root,x¶T,2 → malformed@2 malformed@3 ok
          root,x,c¶T,2,monday,root,x¶1,T,2                 → malformed@2 malformed@3
          root,x¶T,2¶root,y¶T,2¶root,x¶T,2                 → ok malformed@3 malformed@4 ok
          root,x¶T,2¶# root,y,x¶T,2,1                      → ok malformed@3 malformed@4
          root,x,c¶T,2,red,green¶NA,best,a¶T,2,            → malformed@2 missing_field@3 ok
          "sep=;"¶root;x¶T;2                               → ok
          ¤sep= ¶root x¶[1, 2, 3] 2                        → ok
          SEP=⇥¶root⇥x¶T⇥2                                 → ok
          sep=;;¶root;x¶T;2                                → ok
          root;x¶1  2  3;2¶1⇥2⇥3;2¶1 2  3;2¶1⇥⇥2⇥⇥3;2      → invalid_field@2 ok invalid_field@4 invalid_field@5
          root;x;rules¶1  2 10 11;2;open¶[1  2  3];2;open  → invalid_field@2 invalid_field@3
          root;moves¶T;2 1  3                              → invalid_field@2
          root;x;movies¶T;2;1 2  3                         → ok
          root,x,c¶T,2,"C:\\dir\\"¶T,2,"a\\"¶T,2,"a""b"    → ok ok ok
          root,x,c¶T,2,"12\\""¶T,2,"a \\"b\\",¶c"¶T,2,""   → ok ok ok
          root,x,c¶T,2,"a¶\\"b\\""                         → ok
          root,x,c¶T,2,"a""b"¶T,2,"\\"b\\""                → ok malformed@3
          root,x,k¶T,2,"a,\\\\b"¶T,2,"\\"b"                → ok ok
          root⇥x⇥k¶T⇥2⇥a\\tb¶T⇥2⇥\\N                       → ok ok
          root⇥x⇥id⇥moves⇥layout⇥rules¶T⇥2⇥\\N⇥\\N⇥\\N⇥\\N¶\\. → ok
          root⇥x⇥c¶{1,2,3}⇥2⇥"big¶{1,2,3}⇥2⇥12"            → ok ok
          root⇥x⇥c¶"{1,2,3}"⇥2⇥\\N¶"1,2,3"⇥2⇥\\N               → ok ok
          root,x,scores¶"{1,2,3}",2,f                      → ok
          root;x;y¶[1,2,3,undefined];2;undefined           → ok
          root;x;rules¶{a,"NULL"};a;open                   → invalid_field@2
          {"root":[1,2,3,undefined],"x":2,"y":undefined}   → ok
          {"root":[1,2,3,"undefined"],"x":2}               → ok
          {¶"root":[1,2,3,¶undefined],¶"x":2}              → ok
          root = [1,2,3,¶undefined], x = 2, y = undefined  → ok
          {"root":{"val":1,"left":{"val":2,"left":"undefined"},"right":{"val":3,"left":undefined}},"x":2} → ok
          """)
  void everyRowGetsItsOwnResult(String file, String outcomes) throws IOException {
    assertThat(read(file))
        .map(result -> result.replaceAll(",\"kept\":.*", "}"))
        .map(result -> result.equals(ANSWER) ? "ok" : result)
        .containsExactly(outcomes.split(" ", 0));
  }

  /** The last row of the file must mean the same as the JSON query. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '§',
      textBlock =
          """
          id,root,x,k¶"a\\"1",T,2,"b\\\\, \\"c\\""   → {"id":"a\\"1","root":T,"x":2,"k":"b\\\\, \\"c\\""}
          root,x,k¶T,2,"\\""¶T,2,"a\\\\b"            → {"root":T,"x":2,"k":"a\\\\b"}
          root,x,k¶T,2,"a""b"¶T,2,"a\\\\b"           → {"root":T,"x":2,"k":"a\\\\\\\\b"}
          root,x,k¶T,2,"\\\\host\\dir\\"             → {"root":T,"x":2,"k":"\\\\\\\\host\\\\dir\\\\"}
          root,x,k¶T,2,"a¶b"                         → {"root":T,"x":2,"k":"a\\nb"}
          root,x,k,k¶T,2,a,b                         → {"root":T,"x":2,"k":"a"}
          root,x,k¶T,2,\\N                           → {"root":T,"x":2,"k":null}
          root,x,k¶T,2,"\\N"                         → {"root":T,"x":2,"k":"\\\\N"}
          root⇥x⇥k¶T⇥2⇥\\N¶T⇥2⇥"a¶b"                 → {"root":T,"x":2,"k":"a\\nb"}
          root⇥x⇥k¶{1,2,3}⇥2⇥C:\\temp                → {"root":T,"x":2,"k":"C:\\\\temp"}
          root⇥x⇥k¶T⇥2⇥C:\\temp                      → {"root":T,"x":2,"k":"C:\\\\temp"}
          root⇥x⇥k¶T⇥2⇥\\N¶T⇥2⇥a\\tb\\n\\\\N         → {"root":T,"x":2,"k":"a\\tb\\n\\\\N"}
          root⇥x⇥k¶T⇥2⇥\\N¶T⇥2⇥"a""b"                → {"root":T,"x":2,"k":"a\\"b"}
          root⇥x⇥k⇥scores¶{1,2,3}⇥2⇥"a" b⇥t          → {"root":T,"x":2,"k":"\\"a\\" b","scores":true}
          root,x,rules¶"[\\"a\\",\\"b\\"]",a,open    → {"root":["a","b"],"x":"a","rules":"open"}
          root;x;rules¶{N,NULL,"b c",7,é};7;open     → {"root":["N",null,"b c","7","é"],"x":"7","rules":"open"}
          root;moves;rules¶{a,b,c};{b,a};open        → {"root":["a","b","c"],"moves":["b","a"],"rules":"open"}
          root;x;rules¶['a','undefined'];undefined;open → {"root":["a","undefined"],"x":"undefined","rules":"open"}
          root;x;rules¶[ 1.  2. nan 10.];2;open      → {"root":[1,2,null,10],"x":2,"rules":"open"}
          root;x;rules¶"[  1   2 100¶   4  50]";2;open → {"root":[1,2,100,4,50],"x":2,"rules":"open"}
          id = undefined, root = T, x = 2            → {"id":"undefined","root":T,"x":2}
          """)
  void cellsMeanWhatTheirWriterMeant(String file, String query) throws IOException {
    assertThat(read(file)).last().isEqualTo(read(query).get(0)).asString().contains("blueWins");
  }

  @ParameterizedTest
  @ValueSource(strings = {",", "|"})
  void controlCharactersInEveryNoteDoNotMakeATableBinary(String separator) {
    String file = "c,x,root\n" + "p\1q,2,1 2 3\n".repeat(20);
    assertThat(FileResults.of(file.replace(",", separator))).hasSize(20).containsOnly(ANSWER);
  }

  @Test
  void unevenGapsAreNamed() {
    assertThat(FileResults.of("root,x\n1 2 3  4  5,2").get(0))
        .contains("a wide gap may be a missing child");
  }

  @Test
  void undefinedIsNotBlamedForALaterSyntaxError() {
    assertThat(Answers.json("{\"root\":[1,undefined,2],\"x\":oops}")).contains("oops");
  }

  @ParameterizedTest
  @ValueSource(strings = {",", ";", "\t", "|"})
  void strayQuotesAndJoinedFilesLoseNoRow(String separator) throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 100; round++) {
      StringJoiner file = new StringJoiner("¶");
      List<String> columns = new ArrayList<>(List.of("id", "root", "x", "c"));
      int rows = 1 + random.nextInt(6);
      for (int row = 0; row < rows; row++) {
        if (row == 0 || random.nextInt(4) == 0) {
          Collections.shuffle(columns, random);
          file.add(String.join(separator, columns));
        }
        String note = List.of("plain", "\"big", "12\"", "\"").get(random.nextInt(4));
        String line = String.join(separator, columns).replace("id", "r" + row);
        file.add(line.replace("root", "T").replace("x", "2").replace("c", note));
      }
      List<String> results = read(file.toString());
      assertThat(results).as("%s", file).hasSize(rows);
      for (int row = 0; row < rows; row++) {
        assertThat(results.get(row).replaceAll("@\\d+", ""))
            .as("%s", file)
            .isIn("malformed", ANSWER.replace("{", "{\"id\":\"r" + row + "\","));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"root,x¶T,2¶", "root⇥x⇥k¶T⇥2⇥a\\tb¶", "root,x,k¶T,2,\"a\\\\b\"¶"})
  void aRowOnAPipeDoesNotWaitForTheNext(String file) throws IOException {
    var pipe =
        new ByteArrayInputStream(expand(file, "\n").getBytes(UTF_8)) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            assertThat(available()).as("waits for more input").isPositive();
            return super.read(into, offset, length);
          }
        };
    Chunk chunk = new Chunk(SETTINGS);
    new Input(pipe, InputFormat.AUTO, SETTINGS, false).fill(chunk);
    assertThat(chunk.count()).isOne();
  }

  /** Returns the results, which must not depend on how the file is saved or how it arrives. */
  private static List<String> read(String file) throws IOException {
    List<String> results = read(expand(file, "\n").getBytes(UTF_8), Integer.MAX_VALUE);
    assertThat(read(expand(file + "¶", "\r\n").getBytes(UTF_8), 1)).isEqualTo(results);
    assertThat(read(expand(file, "\r").getBytes(UTF_16), 7)).isEqualTo(results);
    return results;
  }

  private static String expand(String file, String lineEnd) {
    return file.replace("¶", lineEnd)
        .replace('⇥', '\t')
        .replace('¤', '\ufeff')
        .replace("T", "[1,2,3]");
  }

  /** It also checks that what is sent to a topic gets the same answer. */
  private static List<String> read(byte[] file, int bytesPerRead) throws IOException {
    var stream =
        new ByteArrayInputStream(file) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            return super.read(into, offset, Math.min(length, bytesPerRead));
          }
        };
    Input input = new Input(stream, InputFormat.AUTO, SETTINGS, false);
    Engine engine = Answers.engine(SETTINGS);
    Chunk chunk = new Chunk(SETTINGS);
    List<String> results = new ArrayList<>();
    for (boolean more = true; more; ) {
      chunk.reset(Source.file("test"));
      more = input.fill(chunk);
      for (int i = 0; i < chunk.count(); i++) {
        String result = describe(chunk.solve(i, engine), chunk.line(i));
        Slice sent = Slice.of(chunk.copy(i).bytes());
        assertThat(describe(engine.answer(sent, PlainDecoder.INSTANCE), chunk.line(i)))
            .isEqualTo(result);
        results.add(result);
      }
    }
    return results;
  }

  private static String describe(Outcome outcome, long line) {
    return outcome instanceof Rejection rejection
        ? rejection.code().label() + "@" + line
        : Answers.json(outcome);
  }
}
