package io.treegame.dlq;

import io.treegame.scan.OffsetSet;
import java.util.HashMap;
import java.util.Map;

/** A set of dead letters, in little memory. */
final class LetterSet {
  private final Map<String, OffsetSet> byLog = new HashMap<>();

  /** Returns false if the letter was in the set already. */
  boolean add(LetterId letter) {
    return byLog.computeIfAbsent(letter.log(), any -> new OffsetSet()).add(letter.offset());
  }

  boolean contains(LetterId letter) {
    OffsetSet offsets = byLog.get(letter.log());
    return offsets != null && offsets.contains(letter.offset());
  }
}
