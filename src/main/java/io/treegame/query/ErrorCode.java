package io.treegame.query;

import java.util.Locale;

/** Why a query was rejected. Where several codes apply, the first one here wins. */
public enum ErrorCode {
  TOO_LARGE,
  MALFORMED,
  INVALID_FIELD,
  MISSING_FIELD,
  EMPTY_TREE,
  ORPHAN_NODE,
  N_MISMATCH,
  EVEN_N,
  VALUE_OUT_OF_RANGE,
  DUPLICATE_VALUE,
  X_NOT_IN_TREE,
  Y_NOT_IN_TREE,
  Y_EQUALS_X,
  ILLEGAL_MOVE,
  INTERNAL_ERROR;

  /** Returns the code as it appears in results, headers and metrics. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
