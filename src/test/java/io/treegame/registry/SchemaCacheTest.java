package io.treegame.registry;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.format.spi.SchemaId;
import org.junit.jupiter.api.Test;

class SchemaCacheTest {
  private final SchemaCache<String> cache = new SchemaCache<>();

  @Test
  void theOldestEntryGoesWhenThereAreTooMany() {
    for (int id = 0; id <= SchemaCache.MAX_ENTRIES; id++) {
      cache.add(SchemaId.of(id), "kept", 1);
    }
    assertThat(cache.get(SchemaId.of(0))).isNull();
    assertThat(cache.get(SchemaId.of(1))).isEqualTo("kept");
  }

  @Test
  void theOldestEntryGoesWhenTheyAreTooLarge() {
    for (int id = 0; id < 3; id++) {
      cache.add(SchemaId.of(id), "kept", SchemaCache.MAX_CHARACTERS / 2);
    }
    assertThat(cache.get(SchemaId.of(0))).isNull();
    assertThat(cache.get(SchemaId.of(1))).isEqualTo("kept");
  }
}
