package io.treegame.audit;

import java.util.Locale;

/** What has become of an input record. */
enum Status {
  /** It has exactly one result: an answer, a rejection or a tombstone. */
  ANSWERED,
  /** The job has not come to it yet. */
  WAITING,
  /** The job has passed it, but it has no result. */
  MISSING,
  /** It has more than one result. */
  REPEATED,
  /** It has no result that can be seen, but may have had one. */
  UNKNOWN;

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean isFault() {
    return this == MISSING || this == REPEATED;
  }
}
