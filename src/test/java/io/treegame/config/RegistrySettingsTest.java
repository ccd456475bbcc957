package io.treegame.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegistrySettingsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          http://me:hunter2@host      | ''      | must not hold a user or password
          https://host/?token=hunter2 | ''      | one http or https URL
          http://a:8081,http://b:8081 | ''      | one http or https URL
          host:8081                   | ''      | one http or https URL
          http://host                 | hunter2 | USER:PASSWORD
          ''                          | ''      | output.format=avro needs a schema registry
          """)
  void aWrongSettingIsNamedButNotQuoted(String url, String userInfo, String words) {
    assertThatThrownBy(() -> settings(url, userInfo))
        .isInstanceOf(InvalidSettingException.class)
        .hasMessageContaining(words)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aUrlMayHaveAPathAndThePasswordIsNotPrinted() {
    StreamSettings settings = settings("https://host/apis/ccompat/v7/", "me:hunter2");
    assertThat(settings.registry().orElseThrow().url()).isEqualTo("https://host/apis/ccompat/v7");
    assertThat(settings.toString()).doesNotContain("hunter2");
  }

  private static StreamSettings settings(String url, String userInfo) {
    var given =
        Map.of(
            Settings.REGISTRY_URL.key(),
            url,
            Settings.REGISTRY_USER_INFO.key(),
            userInfo,
            Settings.OUTPUT_FORMAT.key(),
            "avro");
    return StreamSettings.from(new Settings(given), false, false);
  }
}
