package io.treegame.query;

import io.treegame.output.Slice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the name of a field means under the settings.
 *
 * @param field the field that it names or seems to be a misspelling of, if any
 * @param keptAs its spelling in {@code query.keep}, if it is listed there
 * @param isUnknown whether it is neither a field's name nor kept
 */
public record Key(String name, @Nullable Field field, @Nullable String keptAs, boolean isUnknown) {
  public static Key of(String name, List<String> keep) {
    Field field = Field.named(name);
    String keptAs =
        keep.contains(name)
            ? name
            : keep.stream().filter(name::equalsIgnoreCase).findFirst().orElse(null);
    boolean isUnknown = field == null && keptAs == null;
    return new Key(name, isUnknown ? Field.resembling(name) : field, keptAs, isUnknown);
  }

  /**
   * Returns whether the name is a <em>slip</em>: unknown, but one typing mistake away from the name
   * of {@link #field}, as "layuot" is from "layout".
   */
  public boolean isSlip() {
    return isUnknown && field != null;
  }

  /**
   * Remembers the keys of recent names by their bytes, so that reading a query makes no string for
   * each field's name.
   */
  public static final class Cache {
    private static final int SLOT_BITS = 10;

    /** No setting is expected to name a longer field, so the rest of such a name is not read. */
    private static final int MAX_NAME_BYTES = 1024;

    private record Known(long head, int length, Slice name, Key key) {}

    private final @Nullable Known[] recent = new Known[1 << SLOT_BITS];

    public Key of(Slice name, List<String> keep) {
      int length = Math.min(name.length(), MAX_NAME_BYTES);
      long head = name.head();
      int slot = (int) (((head + length) * 0x9E3779B97F4A7C15L) >>> -SLOT_BITS);
      Known known = recent[slot];
      if (known == null
          || known.head != head
          || known.length != length
          || (length > Long.BYTES && !known.name.hasSameBytes(name.limit(length)))) {
        Slice copy = Slice.of(name.limit(length).toArray());
        known = recent[slot] = new Known(head, length, copy, Key.of(copy.text(), keep));
      }
      return known.key;
    }
  }
}
