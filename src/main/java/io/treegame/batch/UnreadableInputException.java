package io.treegame.batch;

import io.treegame.output.UserText;
import java.io.IOException;

/** An input could not be read to its end. The other inputs may be fine. */
final class UnreadableInputException extends IOException {
  private static final long serialVersionUID = 1;

  UnreadableInputException(InputFile file, IOException cause) {
    super(
        UserText.printable(
            "cannot read " + file.shownName() + ": " + UnusableFileException.reason(cause)),
        cause);
  }
}
