package io.treegame.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.treegame.query.QuerySettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  @Test
  void theSampleFileShowsEverySettingWithItsDescriptionAndDefault() throws IOException {
    String sample = Files.readString(Path.of("config/treegame.properties"));
    String unwrapped = sample.replaceAll("(?<=\\S)\n# ", " ");
    assertThat(unwrapped)
        .containsSubsequence(
            Settings.definitions().values().stream()
                .map(
                    it ->
                        "# " + it.description() + "\n#" + it.key() + "=" + it.defaultValue() + "\n")
                .toList());
    assertThat(Pattern.compile("(?m)^#(?!kafka\\.)([a-z.]+)=").matcher(sample).results())
        .allMatch(line -> Settings.definitions().containsKey(line.group(1)));
  }

  @Test
  void theDefaultsAreValidAndAreThoseOfTheCore() {
    Settings defaults = new Settings(Map.of());
    assertThat(Settings.definitions().values())
        .allSatisfy(it -> assertThat(defaults.get(it)).isNotNull());
    assertThat(StreamSettings.from(defaults, false, false).query())
        .isEqualTo(QuerySettings.DEFAULT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          workers      | 99999999999 | a whole number from 1 to 1024
          query.layout | tree        | one of level, heap
          input.topic  | ..          | a topic name
          """)
  void aWrongValueIsNamedWithWhatIsExpected(String key, String value, String expected) {
    assertThatThrownBy(() -> StreamSettings.from(new Settings(Map.of(key, value)), false, false))
        .isInstanceOf(InvalidSettingException.class)
        .hasMessageStartingWith("%s is '%s', but must be %s", key, value, expected);
  }
}
