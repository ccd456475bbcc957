package io.treegame.cli;

import io.treegame.config.InvalidSettingException;
import io.treegame.output.UserText;
import io.treegame.query.ErrorCode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag that chooses dead letters by their error code. */
final class CodeOption {
  @Option(
      names = "--code",
      paramLabel = "CODE",
      description =
          "Only the dead letters with this error code, such as even_n. That of a batch matches the"
              + " code of any of its queries.")
  private @Nullable String code;

  /** Returns the chosen error code, or null for all. */
  @Nullable String code() {
    if (code == null) {
      return null;
    }
    List<String> codes = Arrays.stream(ErrorCode.values()).map(ErrorCode::label).toList();
    String label = code.strip().toLowerCase(Locale.ROOT);
    if (!codes.contains(label)) {
      throw new InvalidSettingException(
          "--code is "
              + UserText.excerpt(code)
              + ", but must be one of "
              + String.join(", ", codes));
    }
    return label;
  }
}
