package io.treegame.batch.read;

import java.io.IOException;

/** No part of an input can be read. The message says why, and becomes its only result. */
final class WrongFormatException extends IOException {
  private static final long serialVersionUID = 1;

  WrongFormatException(String message) {
    super(message);
  }
}
