package io.treegame.batch;

import io.treegame.output.UserText;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.NoSuchFileException;

/**
 * A file named on the command line cannot be read or written. This is thrown before any query is
 * solved.
 */
public final class UnusableFileException extends IOException {
  private static final long serialVersionUID = 1;

  public UnusableFileException(String message) {
    super(UserText.printable(message));
  }

  /** Returns the cause of a failure in words, since the JDK's message is often only the path. */
  static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof FileSystemLoopException) {
      return "it is a link to a folder that holds it";
    }
    if (failure instanceof FileAlreadyExistsException inTheWay) {
      return inTheWay.getFile() + " is in the way";
    }
    return String.valueOf(
        failure instanceof FileSystemException system ? system.getReason() : failure.getMessage());
  }
}
