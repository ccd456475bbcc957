package io.treegame.batch.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.treegame.format.Answers;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputFormatsTest {
  private static final String JSON = "{\"root\":[1,2,3],\"x\":2}";
  private static final String ANSWER = Answers.json(JSON);

  /**
   * In the first column, ¶ stands for a line end and Q for a valid query. In the second, ok stands
   * for that query's answer, and code@line for a rejection.
   */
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
          {"x":1,Q¶Q¶{"x":1,Q                                    | malformed@1 ok malformed@3
          Q¶[1] note:¶[1,2,3] 3 2¶Input: [1] note:¶[1,2,3] 3 2  | ok malformed@2 ok malformed@4 ok
          Q Q¶Q                                                    | malformed@1 ok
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
          Input: [1,2,3] 3 2Output: true                         | ok
          Input: [1,2,3] 3 2¶Output: true¶rot = [1,2,3], x = 2   | ok malformed@3
          Input: [1,2,3] 3 2¶Output¶true¶1,2,3] 3 2¶Imput: [1] 1 1 | ok malformed@4 malformed@5
          Q¶Output: true¶root (1,2,3), x = 2¶"root":[1],"x":1}   | ok malformed@3 malformed@4
          Q¶Explanation:¶Blue takes [1,3], 2 nodes¶Red: [2]¶Rules: none | ok
          Example 1: rot = [1,2,3], x = 2¶Q                      | malformed@1 ok
          Expected results¶rot,x¶"[1,2,3]",2                     | malformed@3
          Expected results¶rot;x¶1,2,3;2                         | malformed@3
          Expected results¶name;city¶Ada;London                  | malformed@1
          root = \\[1,2,3\\], x = 2¶{"root":\\[1,2,3\\],"x":2}   | ok ok
          [1,2,3] 3 2¶True¶Q¶¶false¶true                         | ok ok malformed@6
          root;x¶1,2,3;2¶1 2 3;2¶[ 1.  2.  3. nan];2.¶1;2        | ok ok ok x_not_in_tree@5
          root,x¶"[1 2¶ 3]",2¶"array([1., 2., 3.], dtype=float32)",2 | ok ok
          root,x¶[1 2 ... 3],2¶"1 2,3",2¶1,2,3,2                 | invalid_field@2 invalid_field@3 malformed@4
          ["[1,2,3] 3 2", "x = 2, root = [1,2,3]", Q]            | ok ok ok
          // Input:¶// root = [1,2,3]¶// x = 2¶¶root,x           | ok malformed@5
          Input:¶[]                                              | missing_field@2
          Input: root = [1,2,3], x = 2, expected = true, y = 3   | malformed@1
          Input: root = [1,2,3], x = 2, expected = true          | ok
          Input: [1] 1 1<br>Output: false<br>Input: [1] 1 1      | malformed@1
          Q¶expected = true, root = [1,2,3], x = 2               | ok malformed@2
          Q¶Output: true¶rot = 1,2,3, x = 2¶1,2,3 3 2            | ok malformed@3 malformed@4
          Q¶Explanation:¶Blue gets [1,3] = 2.¶We take [1,3], so 2 > 1 | ok
          "Run [2024]",¶"[1,2,3]",1¶root,x¶[1,2,3],2             | malformed@2 ok
          root;x¶1,0;1                                           | even_n@2
          ["1","2","3"] 3 2                                      | ok
          BZh91AY&SY¶root,x¶[1,2,3],2                            | ok
          root = [1,2,3]¶x = 2¶Rules:¶Each player colours a node  | ok malformed@3 malformed@4
          root = [1,2,3]¶x = 2¶Payout:¶12                         | ok malformed@3
          root = [1,2,3]¶x = 2¶Roles:                             | ok malformed@3
          root = [1,2,3]¶x = 2¶Moves:¶root = [1,2,3]¶x = 2        | ok malformed@3 ok
          root = [1,2,3]¶x = 2¶Moves:¶[1,2,3] 3 2                 | ok malformed@3 ok
          root = [1,2,3]¶x = 2¶layuot:¶heap                       | invalid_field@1
          root = [1,2,3]¶x = 2¶rules:¶¶opne                       | invalid_field@1
          Rules: see the page¶Moves:¶root = [1,2,3]¶x = 2         | malformed@1 malformed@2 ok
          Q¶Explanation:¶Moves:¶red takes 2¶Rules: none¶Rules: few | ok
          GIF8 and PAR1¶root,x¶[1,2,3],2                         | ok
          """)
  void findsEveryQueryAndNamesTheLineOfEveryFault(String file, String outcome) {
    List<String> results = FileResults.of(file.replace("¶", "\n").replace("Q", JSON));
    assertThat(
            results.stream().map(result -> result.equals(ANSWER) ? "ok" : result.split(" ", 2)[0]))
        .as("%s", results)
        .containsExactly(outcome.split(" ", 0));
  }

  @Test
  void everyExampleInTheDocsMeansTheSameQuery() throws Exception {
    String docs = Files.readString(Path.of("docs/files.md"));
    String table = docs.substring(docs.indexOf("| format |"));
    var examples =
        Pattern.compile("(?m)^\\|.*?\\| `(.*?)` \\|")
            .matcher(table.substring(0, table.indexOf("\n\n")))
            .results();
    assertThat(examples.map(example -> example.group(1).replace("⏎", "\n")))
        .hasSizeGreaterThan(10)
        .allSatisfy(
            example -> assertThat(FileResults.of(example)).isNotEmpty().containsOnly(ANSWER));
  }

  @ParameterizedTest
  @ValueSource(strings = {"example: a", "Output: true", "a*b`c", "<b>", "a_", "Input: [1] 1 1"})
  void anIdIsNeverTakenForMarkupOrALabel(String id) {
    String expected = Answers.json("{\"id\":\"" + id + "\",\"root\":[1,2,3],\"x\":2,\"y\":3}");
    String bare = id.contains(" ") || id.contains("<") ? "'" + id + "'" : id;
    assertThat(
            FileResults.of(
                "Input: root = [1,2,3], x = 2, id = \"%s\", y = 3 Output: true\n".formatted(id)
                    + "> **Input:** root = `[1,2,3]`, x = 2, y = 3, id = "
                    + bare))
        .containsExactly(expected, expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id = `a1`",
        "`id = a1`",
        "`id`: `\"a1\"`",
        "**id:** a1",
        "id = **a1**",
        "id = *a1*",
        "id = ``a1``",
        "id = *`a1`*",
        "id = <code>a1</code>"
      })
  void marksAroundAnIdAreNoPartOfIt(String id) {
    String expected = Answers.json("{\"id\":\"a1\",\"root\":[1,2,3],\"x\":2}");
    for (String query :
        List.of("root = [1,2,3], " + id + ", x = 2", "root = [1,2,3], x = 2, " + id)) {
      assertThat(Answers.json(query)).isEqualTo(expected);
      assertThat(FileResults.of("Input: " + query)).containsExactly(expected);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          LINES | title¶root,x¶Q¶[1,2,3]¶3¶2 | malformed@1 malformed@2 ok missing_field@4 malformed@5 malformed@6
          JSON  | Q Q,¶[Q]¶words¶Q           | ok ok ok malformed@3 ok
          CSV   | x,root¶2,[1,2,3]           | ok
          CSV   | x,rot¶2,[1,2,3]¶2,[1,2,3]  | malformed@1
          TEXT  | root,x¶Q                   | malformed@1 ok
          """)
  void theFormatCanBeChosen(InputFormat format, String file, String outcome) {
    byte[] bytes = file.replace("¶", "\n").replace("Q", JSON).getBytes(UTF_8);
    assertThat(FileResults.of(format, bytes, 5, 999))
        .map(result -> result.equals(ANSWER) ? "ok" : result.split(" ", 2)[0])
        .containsExactly(outcome.split(" ", 0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bzip2", "xz", "zstd"})
  void compressedFilesAreReadWholeOrFail(String compression) throws Exception {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    for (int member = 0; member < 2; member++) {
      try (var out =
          new CompressorStreamFactory().createCompressorOutputStream(compression, file)) {
        out.write((JSON + "\n").getBytes(UTF_16));
      }
    }
    assertThat(FileResults.of(file.toByteArray(), 3, 99)).containsExactly(ANSWER, ANSWER);
    byte[] cut = Arrays.copyOf(file.toByteArray(), file.size() - 5);
    assertThatThrownBy(() -> FileResults.of(cut, 99, 99)).hasMessageContaining("cut off");
  }

  @Test
  void aDictionaryLargerThanTheHeapIsRefused() throws Exception {
    byte[] file = Xz.declaring(1 << 30, JSON.getBytes(UTF_8));
    assertThatThrownBy(() -> FileResults.of(Xz.declaring(1 << 20, file), 99, 99))
        .hasMessageContaining("xz data needs 1024 MB");
  }

  @Test
  void anotherCompressionAroundXzTakesNoneOfItsMemory() throws Exception {
    int dictionary =
        (int) Long.highestOneBit(Math.min(1 << 28, Runtime.getRuntime().maxMemory() / 8));
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(file)) {
      out.write(Xz.declaring(dictionary, JSON.getBytes(UTF_8)));
    }
    assertThat(FileResults.of(file.toByteArray(), 99, 99)).containsExactly(ANSWER);
  }

  @ParameterizedTest
  @CsvSource({"NA, NA, '\"NA\"'", "None, None, '\"None\"'", "OC, NA, 'null'", "NA, '', 'null'"})
  void aCellThatLooksAbsentIsALabelIfTheTreeHasIt(String label, String cell, String y) {
    String tree = "[\"EU\",\"AS\",\"" + label + "\",\"AF\"]";
    assertThat(FileResults.of("root;x;y;rules\n" + tree + ";EU;" + cell + ";open"))
        .containsExactly(
            Answers.json(
                "{\"root\":" + tree + ",\"x\":\"EU\",\"y\":" + y + ",\"rules\":\"open\"}"));
  }

  @Test
  void utf16NeedsNoMarkEvenIfItArrivesByteByByte() {
    byte[] file = ("\n" + JSON).getBytes(UTF_16LE);
    assertThat(FileResults.of(file, 1, 99)).containsExactly(ANSWER);
  }

  @Test
  void textWithAFewControlCharactersIsStillText() {
    assertThat(FileResults.of("\0\0\0\0\1" + JSON + "\n" + JSON + "\0\0"))
        .containsExactly(ANSWER, ANSWER);
    assertThat(FileResults.of("note;root;x\n\1;1,2,3;2")).containsExactly(ANSWER);
    assertThat(FileResults.of("#" + "-".repeat(256) + "ustar  \n" + JSON)).containsExactly(ANSWER);
  }

  @Test
  void aTableOrAPageMayHoldLabelsAndMoves() {
    String answer = Answers.json("{\"rules\":\"open\",\"root\":[\"7\",\"b\"],\"moves\":[\"7\"]}");
    assertThat(FileResults.of("root,moves,rules\n['7','b'],['7'],open")).containsExactly(answer);
    assertThat(FileResults.of("Input:\nmoves = ['7']\nroot = ['7','b']\nrules = open"))
        .containsExactly(answer);
    assertThat(FileResults.of("root;x;rules\n'7' 'b';7;open\n7 0;0;open"))
        .satisfiesExactly(
            strings -> assertThat(strings).contains("\"x\":\"7\""),
            numbers -> assertThat(numbers).contains("\"x\":0"));
  }

  @Test
  void anEmptyArrayHoldsNoQuery() {
    assertThat(FileResults.of("[]\n")).isEmpty();
  }

  @Test
  void aSkippedColumnMayBeInAnyEncoding() {
    byte[] file = "id;root;x;author\n;[1,2,3];2;zoë\nzoë;[1,2,3];2;\n".getBytes(ISO_8859_1);
    assertThat(FileResults.of(file, 99, 99))
        .satisfiesExactly(
            first -> assertThat(first).isEqualTo(ANSWER),
            second -> assertThat(second).contains("malformed@3", "UTF-8"));
  }

  @Test
  void anUnsupportedFileTypeGetsOneRejection() throws Exception {
    byte[] picture = Files.readAllBytes(Path.of("docs/status.png"));
    assertThat(FileResults.of(picture, 9999, 9999))
        .singleElement()
        .asString()
        .contains("this is a PNG picture");
    assertThat(FileResults.of(Arrays.copyOfRange(picture, 999, picture.length), 9999, 9999))
        .singleElement()
        .asString()
        .contains("binary data");
    ByteArrayOutputStream tar = new ByteArrayOutputStream();
    try (var out = new TarArchiveOutputStream(tar)) {
      byte[] lines = (JSON + "\n").repeat(3).getBytes(UTF_8);
      TarArchiveEntry entry = new TarArchiveEntry("queries.jsonl");
      entry.setSize(lines.length);
      out.putArchiveEntry(entry);
      out.write(lines);
      out.closeArchiveEntry();
    }
    assertThat(FileResults.of(tar.toByteArray(), 9999, 9999))
        .singleElement()
        .asString()
        .contains("a tar archive");
    assertThat(FileResults.of("PK\3\4\n\n\nsheet\n"))
        .singleElement()
        .asString()
        .contains("workbook");
  }

  @Test
  void aGzipFileThatIsTruncatedAnywhereFails() throws Exception {
    byte[] member = RandomInputFormatsTest.gzip((JSON + "\n").getBytes(UTF_8));
    byte[] file = Arrays.copyOf(member, 2 * member.length);
    System.arraycopy(member, 0, file, member.length, member.length);
    assertThat(FileResults.of(file, 1, 99)).containsExactly(ANSWER, ANSWER);
    for (int length = 2; length < file.length; length++) {
      byte[] cut = Arrays.copyOf(file, length);
      if (length != member.length) {
        assertThatThrownBy(() -> FileResults.of(cut, 99, 99))
            .as("at %d", length)
            .hasMessageContaining("gzip");
      }
    }
  }

  @Test
  void theSizeLimitAppliesToEveryInputFormat() {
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
      assertThat(FileResults.of(file.getBytes(UTF_8), 7, 100))
          .as(file)
          .satisfiesExactly(
              first -> assertThat(first).startsWith("too_large"),
              second -> assertThat(second).isEqualTo(ANSWER));
    }
  }
}
