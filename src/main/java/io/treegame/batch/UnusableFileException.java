package io.treegame.batch;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** A file named on the command line cannot serve, which was found before any work was done. */
public final class UnusableFileException extends IOException {
  private static final long serialVersionUID = 1;

  UnusableFileException(String message) {
    super(message);
  }

  /** Says what went wrong, where the JDK's message would be only a path. */
  static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    return String.valueOf(
        failure instanceof FileSystemException system ? system.getReason() : failure.getMessage());
  }
}
