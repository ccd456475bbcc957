package io.treegame.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.output.Slice;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the bytes of recent field names, so that they are not encoded again for each record.
 */
final class FieldNames {
  private record Known(String name, Slice bytes) {}

  /** Threads share this without a lock, because an entry never changes and may be lost. */
  private static final @Nullable Known[] RECENT = new Known[1024];

  private FieldNames() {}

  static Slice bytesOf(String name) {
    int slot = name.hashCode() & (RECENT.length - 1);
    Known known = RECENT[slot];
    if (known == null || !known.name.equals(name)) {
      byte[] bytes = name.getBytes(UTF_8);
      // With room for a whole word, Slice.head need not copy a short name.
      byte[] padded = Arrays.copyOf(bytes, bytes.length + Long.BYTES);
      known = new Known(name, new Slice(padded, 0, bytes.length));
      RECENT[slot] = known;
    }
    return known.bytes;
  }
}
