package io.treegame.registry;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SchemaCacheTest {
  private final SchemaCache<String> cache = new SchemaCache<>();

  @Test
  void theOldestEntryGoesWhenThereAreTooMany() {
    for (int id = 0; id <= SchemaCache.MAX_ENTRIES; id++) {
      cache.add(id, "kept", 1);
    }
    assertThat(cache.get(0)).isNull();
    assertThat(cache.get(1)).isEqualTo("kept");
  }

  @Test
  void theOldestEntryGoesWhenTheyAreTooLarge() {
    for (int id = 0; id < 3; id++) {
      cache.add(id, "kept", SchemaCache.MAX_CHARACTERS / 2);
    }
    assertThat(cache.get(0)).isNull();
    assertThat(cache.get(1)).isEqualTo("kept");
  }
}
