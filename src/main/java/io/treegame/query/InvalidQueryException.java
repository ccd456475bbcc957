package io.treegame.query;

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

  public static InvalidQueryException notUtf8(int index) {
    return malformed("byte " + (index + 1) + " is not UTF-8; expected JSON or text in UTF-8");
  }

  public static InvalidQueryException invalid(String reason) {
    return new InvalidQueryException(ErrorCode.INVALID_FIELD, reason);
  }

  public static InvalidQueryException missing(String reason) {
    return new InvalidQueryException(ErrorCode.MISSING_FIELD, reason);
  }
}
