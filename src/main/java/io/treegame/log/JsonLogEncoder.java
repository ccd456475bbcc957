package io.treegame.log;

import ch.qos.logback.classic.encoder.JsonEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import io.treegame.output.UserText;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.KeyValuePair;

/**
 * Gives Logback's JSON the fields that log collectors look for: {@code time}, {@code message}, and
 * each key-value pair of the event as a field of its own.
 */
public final class JsonLogEncoder extends JsonEncoder {
  private static final DateTimeFormatter ISO_MILLISECONDS =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

  public JsonLogEncoder() {
    setWithTimestamp(false);
    // Logback's own "message" is the template, with its {} not filled in.
    setWithMessage(false);
    setWithKVPList(false);
    setWithArguments(false);
    setWithContext(false);
    setWithMDC(false);
    setWithNanoseconds(false);
    setWithSequenceNumber(false);
  }

  @Override
  protected void appendCustomFields(StringBuilder json, ILoggingEvent event) {
    appendField(json, "time", ISO_MILLISECONDS.format(event.getInstant()));
    appendField(json, "message", event.getFormattedMessage());
    if (event.getKeyValuePairs() != null) {
      for (KeyValuePair pair : event.getKeyValuePairs()) {
        appendField(json, pair.key, pair.value);
      }
    }
  }

  private static void appendField(StringBuilder json, String name, @Nullable Object value) {
    json.append(',').append(UserText.jsonString(name)).append(':');
    boolean isNumber = value instanceof Number number && Double.isFinite(number.doubleValue());
    json.append(value == null || isNumber ? value : UserText.jsonString(value.toString()));
  }
}
