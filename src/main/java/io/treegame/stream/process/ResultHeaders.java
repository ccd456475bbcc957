package io.treegame.stream.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.kafka.AddedHeaders;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Decides which of a query's headers its result gets. One thread may use it. */
final class ResultHeaders {
  // A binary CloudEvent has its attributes in headers, and its data as the value.
  private static final String EVENT_VERSION = "ce_specversion";
  private static final String EVENT_TIME = "ce_time";
  private static final String CONTENT_TYPE = "content-type";
  private static final String EVENT_TYPE = "ce_type";
  private static final String EVENT_SOURCE = "ce_source";

  /** These describe the query's value, and so are never true of its result. */
  private static final Set<String> ABOUT_THE_VALUE =
      Set.of("ce_dataschema", "ce_datacontenttype", SchemaHeaders.MESSAGE_NAME);

  /** Always three decimals, because {@link OutputRecord#isLike} compares the sizes of attempts. */
  private static final DateTimeFormatter RFC_3339 =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter();

  private final Set<String> droppedNames = new HashSet<>(ABOUT_THE_VALUE);
  private final List<String> droppedPrefixes = new ArrayList<>(List.of("treegame."));
  private final Header contentType;

  // Many results share a millisecond, and so its text.
  private long latestMillis;
  private @Nullable Header latestTime;

  /** Takes the names in {@code output.drop.headers}, where a trailing * stands for any text. */
  ResultHeaders(List<String> dropped, String mediaType) {
    contentType = OutputRecord.header(CONTENT_TYPE, mediaType);
    for (String name : dropped) {
      if (name.endsWith("*")) {
        droppedPrefixes.add(name.substring(0, name.length() - 1));
      } else {
        droppedNames.add(name);
      }
    }
  }

  /** Gives the result what it gets for these headers of its query. */
  void addTo(OutputRecord result, Header[] ofQuery) {
    boolean isEvent = makeAnEvent(ofQuery);
    for (Header header : ofQuery) {
      boolean isReplaced =
          isEvent
              && (header.key().equalsIgnoreCase(CONTENT_TYPE) || header.key().equals(EVENT_TIME));
      Header derived = isReplaced ? null : derive(header);
      if (derived != null) {
        result.add(derived);
      }
    }
    if (isEvent && !isDropped(EVENT_TIME)) {
      result.add(currentTime());
    }
    // output.drop.headers lists content-type by default, but that means the query's.
    if (isEvent && result.record().value() != null) {
      result.add(contentType);
    }
  }

  /** The CloudEvents SDKs take a record for a binary event if it has the version header. */
  private boolean makeAnEvent(Header[] headers) {
    for (Header header : headers) {
      if (header.key().equals(EVENT_VERSION) && header.value() != null) {
        return !isDropped(EVENT_VERSION);
      }
    }
    return false;
  }

  private Header currentTime() {
    long now = System.currentTimeMillis();
    if (latestTime == null || now != latestMillis) {
      latestMillis = now;
      latestTime = OutputRecord.header(EVENT_TIME, RFC_3339.format(Instant.ofEpochMilli(now)));
    }
    return latestTime;
  }

  /** Returns the header that the result gets for this one of the query, or null for none. */
  private @Nullable Header derive(Header header) {
    String name = header.key();
    if (isDropped(name)) {
      return name.equals(AddedHeaders.REPLAY_OF) ? header : null;
    }
    // Consumers treat events with the same source and id as duplicates. The result keeps the id, so
    // that it can be matched to its query, and therefore needs a source of its own.
    return switch (name) {
      case EVENT_TYPE -> OutputRecord.header(name, "io.treegame.result");
      case EVENT_SOURCE -> OutputRecord.header(name, sourceOfResult(header.value()));
      default -> header;
    };
  }

  private boolean isDropped(String name) {
    for (String prefix : droppedPrefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return droppedNames.contains(name);
  }

  private static String sourceOfResult(byte @Nullable [] ofQuery) {
    return (ofQuery == null ? "" : new String(ofQuery, UTF_8)) + "/treegame";
  }
}
