package io.treegame.output;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.config.KeyCheck;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingTest {
  private static final List<String> NAMES =
      List.of("-o", "--format", "--bootstrap-server", "demo", "solve", "http.host", "http.port");

  @ParameterizedTest
  @CsvSource({
    "--fromat, --format",
    "-format, --format",
    "--bootstrap, --bootstrap-server",
    "dmeo, demo",
    "SOLVE, solve",
    "http.prot, http.port",
    "port, http.port",
    "begin.at,",
    "http,",
    "--force-all,",
    "-x,",
    "so,",
    "'',"
  })
  void onlyACloseNameIsSuggested(String word, @Nullable String meant) {
    assertThat(Spelling.suggest(word, NAMES)).isEqualTo(Optional.ofNullable(meant));
  }

  @Test
  void aPluginsKeyIsPassedOnAlthoughAKnownKeyStartsWithIt() {
    KeyCheck check = new KeyCheck(Set.of("kafka.sasl.login.class"));
    assertThat(check.require(Set.of("kafka.sasl.login"), "--set"))
        .singleElement()
        .asString()
        .endsWith("passing it on");
  }
}
