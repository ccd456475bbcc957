package io.treegame.query;

/** Ends the work on a query that cannot be answered. Bad input is routine, so it has no trace. */
final class Rejection extends RuntimeException {
  private static final long serialVersionUID = 1;

  final ErrorCode code;
  final String reason;

  Rejection(ErrorCode code, String reason) {
    super(reason, null, false, false);
    this.code = code;
    this.reason = reason;
  }

  static Rejection malformed(String reason) {
    return new Rejection(ErrorCode.MALFORMED, reason);
  }
}
