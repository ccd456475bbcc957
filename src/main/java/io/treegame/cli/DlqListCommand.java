package io.treegame.cli;

import io.treegame.batch.Destination;
import io.treegame.config.InvalidSettingException;
import io.treegame.config.Settings;
import io.treegame.config.StreamSettings;
import io.treegame.dlq.DeadLetterTopic;
import io.treegame.dlq.LetterPrinter;
import io.treegame.kafka.KafkaSettings;
import io.treegame.output.UserText;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "list",
    description = "Prints one line of JSON for each dead letter, replayed or not.",
    footer = "  treegame dlq list --code even_n --since 2026-03-01T08:00:00Z")
final class DlqListCommand implements Callable<Integer> {
  private static final DateTimeFormatter DATE_OR_TIME =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendLiteral('T')
          .append(DateTimeFormatter.ISO_TIME)
          .optionalEnd()
          .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT)
          .withZone(ZoneOffset.UTC);

  @Mixin private DlqOptions options = new DlqOptions();

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description =
          "Only the dead letters written at or after this ISO 8601 time or date. Without an"
              + " offset, it is in UTC.")
  private @Nullable String since;

  @Mixin private SettingFlags flags = ClusterFlags.ofJob();
  @Mixin private SettingSources sources = new SettingSources();

  @Override
  public Integer call() throws IOException {
    String code = options.code();
    Instant start = since == null ? Instant.MIN : parseTime(since);
    Settings settings = sources.load(flags);
    new DeadLetterTopic(KafkaSettings.from(settings), StreamSettings.from(settings, false, false))
        .list(code, start, new LetterPrinter(Destination.standardOutput()::write));
    return Exit.DONE;
  }

  private static Instant parseTime(String text) {
    try {
      return DATE_OR_TIME.parse(text.strip(), Instant::from);
    } catch (DateTimeParseException wrong) {
      throw new InvalidSettingException(
          "--since is "
              + UserText.excerpt(text)
              + ", but must be a date or time such as 2026-03-01 or 2026-03-01T08:00:00Z");
    }
  }
}
