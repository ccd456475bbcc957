package io.treegame.stream.process;

import java.time.Duration;
import java.util.function.Predicate;

/** A value cannot be read until its schema has been looked up. It is not a rejection. */
public final class SchemaUnavailableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Predicate<Duration> lookUp;

  /** Takes the lookup that {@link #await} runs. */
  public SchemaUnavailableException(Predicate<Duration> lookUp) {
    super(null, null, false, false);
    this.lookUp = lookUp;
  }

  /**
   * Looks the schema up, and returns whether that has ended within the time. The value can then be
   * tried again. Until then, call this regularly.
   */
  public boolean await(Duration patience) {
    return lookUp.test(patience);
  }
}
