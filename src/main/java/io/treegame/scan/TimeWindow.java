package io.treegame.scan;

/** The times from {@code since} up to, but without, {@code until}, in milliseconds since 1970. */
public record TimeWindow(long since, long until) {
  public static final TimeWindow ALL = new TimeWindow(Long.MIN_VALUE, Long.MAX_VALUE);

  public boolean contains(long time) {
    return time >= since && time < until;
  }

  public boolean hasStart() {
    return since > 0;
  }
}
