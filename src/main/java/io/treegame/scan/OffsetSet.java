package io.treegame.scan;

import org.roaringbitmap.longlong.Roaring64NavigableMap;

/**
 * A set of offsets, as a compressed bitmap. A run of consecutive offsets takes almost no memory, so
 * the set stays small for a topic in which every record has its result.
 */
public final class OffsetSet {
  private static final int ADDS_BETWEEN_COMPRESSIONS = 1 << 20;

  private final Roaring64NavigableMap bitmap = new Roaring64NavigableMap();
  private long adds;

  /** Returns false if the offset was in the set already. */
  public boolean add(long offset) {
    if (bitmap.contains(offset)) {
      return false;
    }
    bitmap.addLong(offset);
    if (++adds % ADDS_BETWEEN_COMPRESSIONS == 0) {
      bitmap.runOptimize();
    }
    return true;
  }

  public boolean contains(long offset) {
    return bitmap.contains(offset);
  }
}
