package io.treegame.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.treegame.query.Answers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingsTest {
  private static final String JSON = "{\"root\":[1,2,3],\"x\":2}";
  private static final String ANSWER = Answers.json(JSON);

  /** In a file, ¶ is a line end and Q the query. In the outcome, ok is its answer. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '§',
      ignoreLeadingAndTrailingWhitespace = true,
      textBlock =
          """
          {"root":[1,2,¶Q                                        | malformed@1 ok
          {"root":[1,2,¶[1,2,3] 3 2¶hello                        | malformed@1 ok malformed@3
          {"root":[1,2,¶¶# note¶root = [1,2,3], x = 2            | malformed@1 ok
          {"id":"open,"root":[1],"x":1}¶Q                        | malformed@1 ok
          §  {"root":[1,¶  Q§                                    | malformed@1 ok
          Q Q¶Q                                                  | malformed@1 ok
          {¶  "root": [1,2,3],¶  oops¶  "x": 2¶}¶Q               | malformed@1 ok
          {¶"root":¶[1,2,3],¶"x": 2¶}{¶"root": [1,2,3], "x": 2}  | ok ok
          {¶  "Output": "Input: [1] 1 1",¶  "root": [1,2,3], "x": 2¶} | ok
          [Q,Q]¶[¶Q¶]¶Q                                          | ok ok ok ok
          [Q, 7, null, {"x":1}, Q]                               | ok malformed@1 malformed@1 missing_field@1 ok
          [¶ {"root":[1,¶ Q,¶ {"root":[1],"x":1,¶ Q¶]            | malformed@2 ok malformed@4 ok
          [Q,¶Q                                                  | ok ok malformed@2
          [Q,{"root":[1,2,Q,Q]                                   | ok malformed@1
          [1,2,¶[1,2,3] 3 2                                      | malformed@1 ok
          [1,2,3]¶3¶[1,2,3]¶3¶2¶1                                | missing_field@1 ok malformed@6
          [¶ 1,¶ 2,¶ 3¶]¶3¶2                                     | ok
          {1,2,3,¶#,#} 3 2                                       | ok
          x = 2¶root = [1,2,3]¶x = 2¶root = [1,2,3]              | ok ok
          root =¶¶[1,2,3]¶¶x =¶¶3¶¶y =¶¶3                        | y_equals_x@1
          root = [1,2,3], x = 2¶y = 2                            | ok missing_field@2
          Input¶Output: true                                     | malformed@1
          Input: see above¶Q                                     | malformed@1 ok
          §# Input files, by day¶// Q¶Q§                         | ok
          // Input:¶// root = [1,2,3]¶// x = 2¶// Output: true   | ok
          /**¶ * Input: [1,2,3] 3 2¶ * Output: true¶ */          | ok
          **Input:** root = `[1,2,3]`, x = `2`¶**Output:** true  | ok
          §### Example 1¶```text¶Input: [1,2,3] 3 2¶```§         | ok
          <strong>Input:</strong> root = [1,2,3], x = 2          | ok
          Example 1: Input: [1,2,3] 3 2 Output: true             | ok
          Explanation: the input [1] is¶long¶¶stray¶Q            | malformed@4 ok
          Explanation: blue¶wins¶[1,2,3] 3 2                     | ok
          Title¶note,root,x¶"two¶lines",[1,2,3],2¶,,¶note,root,x | ok
          Title¶Q¶root,x                                         | malformed@1 ok malformed@3
          root;x;y¶[1,2,3];2,00;NA¶[1,2,3];;¶[1,2,3];2,000;      | ok missing_field@3 invalid_field@4
          root,note,x¶"[1,2,3]",a,1,2¶"[1,2,3]",5" disk,2        | malformed@2 ok
          root,x¶"[1,2,3],2¶"[1,2,3]",2¶"[1,2,3]",2              | malformed@2 ok ok
          root;x;note¶[1,2,3];2;"oops¶[1,2,3];2¶[1,2,3];9        | malformed@2 ok x_not_in_tree@4
          Tree: weekly;;¶¶[2024] results¶#;root;x¶1;[1,2,3];2    | ok
          §# fields: id, root, n, x¶Q§                           | ok
          §# Example 1¶root = [1,2,3]¶x = 2¶# y = 3§             | ok
          {"n": 3,¶ "root": [1,2,3],¶ "x": 2}                    | ok
          root = [1]¶n = 1¶¶x = 2¶root = [1,2,3]                 | missing_field@1 ok
          root = [1,2,3], x =¶[1,2,3] 3 2                        | malformed@1 ok
          ```csv¶root;x¶[1,2,3];２¶```                           | ok
          // Case 1 Input [1,2,3] 3 2                            | ok
          Input: **root** = [1,2,3], `x` = 2                     | ok
          root,x,X¶"[1,2,3]",2,1                                 | invalid_field@2
          """)
  void findsEveryQueryAndNamesTheLineOfEveryFault(String file, String outcome) {
    List<String> results = Found.in(file.replace("¶", "\n").replace("Q", JSON));
    assertThat(
            results.stream().map(result -> result.equals(ANSWER) ? "ok" : result.split(" ", 2)[0]))
        .as("%s", results)
        .containsExactly(outcome.split(" ", 0));
  }

  @Test
  void everyExampleInTheDocsMeansTheSameQuery() throws Exception {
    String docs = Files.readString(Path.of("docs/queries.md"));
    String table = docs.substring(docs.indexOf("| spelling |"));
    var examples =
        Pattern.compile("(?m)^\\|.*?\\| `(.*?)` \\|")
            .matcher(table.substring(0, table.indexOf("\n\n")))
            .results();
    assertThat(examples.map(example -> example.group(1).replace("⏎", "\n")))
        .hasSizeGreaterThan(10)
        .allSatisfy(example -> assertThat(Found.in(example)).isNotEmpty().containsOnly(ANSWER));
  }

  @Test
  void anEmptyArrayHoldsNoQuery() {
    assertThat(Found.in("[]\n")).isEmpty();
  }

  @Test
  void aSkippedColumnMayBeInAnyEncoding() {
    byte[] file = "id;root;x;author\n;[1,2,3];2;zoë\nzoë;[1,2,3];2;\n".getBytes(ISO_8859_1);
    assertThat(Found.in(file, 99, 99))
        .satisfiesExactly(
            first -> assertThat(first).isEqualTo(ANSWER),
            second -> assertThat(second).contains("malformed@3", "UTF-8"));
  }

  @Test
  void aFileThatIsSomethingElseGetsOneMessage() throws Exception {
    byte[] picture = Files.readAllBytes(Path.of("docs/status.png"));
    assertThat(Found.in(picture, 9999, 9999))
        .singleElement()
        .asString()
        .contains("this is a PNG picture");
    assertThat(Found.in(Arrays.copyOfRange(picture, 999, picture.length), 9999, 9999))
        .singleElement()
        .asString()
        .contains("binary data");
    assertThat(Found.in("PK\3\4\n\n\nsheet\n")).singleElement().asString().contains("workbook");
  }

  @Test
  void aGzipFileThatIsCutAnywhereFails() throws Exception {
    byte[] member = RandomSpellingsTest.gzip((JSON + "\n").getBytes(UTF_8));
    byte[] file = Arrays.copyOf(member, 2 * member.length);
    System.arraycopy(member, 0, file, member.length, member.length);
    assertThat(Found.in(file, 1, 99)).containsExactly(ANSWER, ANSWER);
    for (int length = 2; length < file.length; length++) {
      byte[] cut = Arrays.copyOf(file, length);
      if (length != member.length) {
        assertThatThrownBy(() -> Found.in(cut, 99, 99))
            .as("at %d", length)
            .hasMessageContaining("gzip");
      }
    }
  }

  @Test
  void theSizeLimitHoldsInEverySpelling() {
    String tree = "[1" + ",null".repeat(30) + "]";
    String large = "{\"x\":1,\"root\":" + tree + "}";
    for (String file :
        List.of(
            large + "\n" + JSON,
            large.replace(",", ",\n ") + "\n" + JSON,
            "[" + large + "," + JSON + "]",
            "Input: " + tree + " 1 1\n" + JSON,
            tree.replace(",", ",\n") + "\n1\n1\n" + JSON,
            "root = " + tree + "\nx = 1\n" + JSON,
            "root;x\n" + tree + ";1\n[1,2,3];2")) {
      assertThat(Found.in(file.getBytes(UTF_8), 7, 100))
          .as(file)
          .satisfiesExactly(
              first -> assertThat(first).startsWith("too_large"),
              second -> assertThat(second).isEqualTo(ANSWER));
    }
  }
}
