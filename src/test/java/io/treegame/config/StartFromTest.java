package io.treegame.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StartFromTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-01-31",
        "2026-01-31T00:00",
        "2026-01-31T01:00:00+0100",
        "2026-01-31T00:00:00.000Z",
        "2026-01-31T02:00:00+02:00"
      })
  void aTimeWithoutAZoneIsUtc(String text) {
    assertThat(StartFrom.parse(text))
        .contains(new StartFrom.At(Instant.parse("2026-01-31T00:00:00Z")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "yesterday", "2026-02-30", "1769817600000", "+999999999-01-01T00:00:00Z"})
  void anythingElseIsRefused(String text) {
    assertThat(StartFrom.parse(text)).isEmpty();
  }
}
