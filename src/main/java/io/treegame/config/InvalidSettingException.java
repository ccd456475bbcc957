package io.treegame.config;

/** A setting cannot work. The message names it, and never holds a secret. */
public final class InvalidSettingException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public InvalidSettingException(String message) {
    super(message);
  }
}
