package io.treegame.query.parsed;

import io.treegame.query.outcome.ErrorCode;

/**
 * Thrown for a query that cannot be answered. It has no stack trace, because bad input is routine
 * and a trace is expensive.
 */
public final class InvalidQueryException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public final ErrorCode code;
  public final String reason;

  public InvalidQueryException(ErrorCode code, String reason) {
    super(reason, null, false, false);
    this.code = code;
    this.reason = reason;
  }

  public static InvalidQueryException malformed(String reason) {
    return new InvalidQueryException(ErrorCode.MALFORMED, reason);
  }
}
