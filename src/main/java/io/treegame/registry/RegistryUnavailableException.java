package io.treegame.registry;

/** The registry gave no usable answer, but may give one later. The message is written for users. */
public final class RegistryUnavailableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  RegistryUnavailableException(String message) {
    super(message, null, false, false);
  }
}
