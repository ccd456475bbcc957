package io.treegame.stream.process;

/** A value cannot be read until the outage of {@link WireFormats} ends. It is not a rejection. */
public final class SchemaUnavailableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public SchemaUnavailableException() {
    super(null, null, false, false);
  }
}
