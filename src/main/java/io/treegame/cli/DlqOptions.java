package io.treegame.cli;

import io.treegame.config.InvalidSettingException;
import io.treegame.output.UserText;
import io.treegame.query.ErrorCode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that the dlq commands share. */
final class DlqOptions {
  @Option(
      names = "--code",
      paramLabel = "CODE",
      description = "Only the dead letters with this error code, such as even_n.")
  private @Nullable String code;

  // --from is not among these: it would look like a filter, and a replay cannot be undone.
  @SuppressWarnings("UnusedVariable")
  @Mixin
  private IgnoredStreamFlags ignored = new IgnoredStreamFlags();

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
