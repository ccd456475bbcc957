package io.treegame.registry;

import io.treegame.format.spi.SchemaId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Caches what was compiled from each schema, such as a decoder, by the schema's id. An id never
 * changes its meaning, so an entry is removed only to make room, the oldest first. Reading takes no
 * lock, because workers do it for every record.
 */
final class SchemaCache<T> {
  static final int MAX_ENTRIES = 1000;
  static final long MAX_CHARACTERS = 8 << 20;

  private record Added(SchemaId id, long characters) {}

  private final Map<SchemaId, T> values = new ConcurrentHashMap<>();
  private final Deque<Added> oldestFirst = new ArrayDeque<>();
  private long characters;

  @Nullable T get(SchemaId id) {
    return values.get(id);
  }

  /** Adds an id, unless it is there. The length of its schema stands for its memory. */
  synchronized void add(SchemaId id, T value, long schemaCharacters) {
    if (values.putIfAbsent(id, value) != null) {
      return;
    }
    oldestFirst.add(new Added(id, schemaCharacters));
    characters += schemaCharacters;
    while (oldestFirst.size() > MAX_ENTRIES || characters > MAX_CHARACTERS) {
      Added oldest = oldestFirst.remove();
      values.remove(oldest.id());
      characters -= oldest.characters();
    }
  }
}
