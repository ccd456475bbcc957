package io.treegame.format;

import io.treegame.query.Key;
import io.treegame.query.Slice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Remembers what recent field names mean, so that a query's names need not become strings. */
final class Keys {
  private static final int SLOT_BITS = 10;

  /** No setting is expected to name a longer field, so the rest of such a name is not read. */
  private static final int MAX_NAME_BYTES = 1024;

  private record Known(long head, int length, Slice name, Key key) {}

  private final @Nullable Known[] recent = new Known[1 << SLOT_BITS];
  private final List<String> keep;

  Keys(List<String> keep) {
    this.keep = keep;
  }

  Key of(Slice name) {
    int length = Math.min(name.length(), MAX_NAME_BYTES);
    long head = name.head();
    int slot = (int) (((head + length) * 0x9E3779B97F4A7C15L) >>> -SLOT_BITS);
    Known known = recent[slot];
    if (known == null
        || known.head != head
        || known.length != length
        || (length > Long.BYTES && !known.name.hasSameBytes(name.limit(length)))) {
      Slice copy = Slice.of(name.limit(length).toArray());
      known = new Known(head, length, copy, Key.of(copy.text(), keep));
      recent[slot] = known;
    }
    return known.key;
  }
}
