package io.treegame.dlq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.treegame.config.InvalidSettingException;
import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EditedLettersTest {
  private static final String LINE =
      """
      {"source":"in-0@1","time":"2026-03-01T08:00:00Z","key":"k\u00e9","value":"[1] 1 1",\
      "headers":[{"key":"h","valueBase64":"/w=="},{"key":"h","value":null}]}\
      """;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aFileAsEditorsAndJqSaveItGivesTheSameLetter(String encoding) {
    String indented = LINE.replace(",\"", ",\r\n  \"");
    for (String text :
        List.of(LINE, "\ufeff" + LINE + "\r\n\r\n", indented, "[" + indented + "]")) {
      Recovered.Query query = read(text, Charset.forName(encoding)).get(0).query();
      assertThat(query.key()).asString(UTF_8).isEqualTo("k\u00e9");
      assertThat(query.value()).asString(UTF_8).isEqualTo("[1] 1 1");
      assertThat(query.headers())
          .containsExactly(
              new RecordHeader("h", new byte[] {-1}), new RecordHeader("h", (byte[]) null));
    }
  }

  @Test
  void aValueMayBeJsonAndKeepsItsDigits() {
    String value = "{\"id\":123456789012345678901234567890,\"kept\":0.10000000000000000001}";
    assertThat(read(LINE.replace("\"[1] 1 1\"", value), UTF_8).get(0).query().value())
        .asString(UTF_8)
        .isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"source":"in-0@2","value":"a" "b"}                 | it is not JSON
          {"root":[1,2,3],"x":2}                              | not a line of dlq list
          {"source":"in-0@2","valeu":"a"}                     | it has no value
          {"source":"in-0@2","value":"a","valueBase64":"YQ=="} | both value and valueBase64
          {"source":"in-0@2","valueBase64":"?"}               | base64
          {"source":"in-0@2","value":"a","time":"noon"}       | noon
          {"source":"in-0@2","value":"a","headers":{"h":"v"}} | not a list
          {"source":"in-0@2","value":"a","headers":[{}]}      | has no key
          {"source":"in-0@1","time":"2026-03-01T08:00:00Z","value":"a"} | same letter as f:1
          """)
  void aWrongLineIsNamedWithItsCause(String second, String cause) {
    assertThatThrownBy(() -> read(LINE + "\n" + second, UTF_8))
        .isInstanceOf(InvalidSettingException.class)
        .hasMessageContainingAll("f:2: ", cause, "nothing was sent");
  }

  private static List<EditedLetter> read(String text, Charset encoding) {
    return List.copyOf(
        EditedLetters.read(new ByteArrayInputStream(text.getBytes(encoding)), "f").remaining());
  }
}
