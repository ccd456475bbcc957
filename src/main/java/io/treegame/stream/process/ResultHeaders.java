package io.treegame.stream.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.kafka.AddedHeaders;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Decides which of a query's headers its result gets. */
final class ResultHeaders {
  // A binary CloudEvent has its attributes in headers, and its data as the value.
  private static final String EVENT_TYPE = "ce_type";
  private static final String EVENT_SOURCE = "ce_source";
  private static final Set<String> ABOUT_EVENT_DATA = Set.of("ce_dataschema", "ce_datacontenttype");

  private final Set<String> droppedNames = new HashSet<>(ABOUT_EVENT_DATA);
  private final List<String> droppedPrefixes = new ArrayList<>(List.of("treegame."));

  /** Takes the names in {@code output.drop.headers}, where a trailing * stands for any text. */
  ResultHeaders(List<String> dropped) {
    for (String name : dropped) {
      if (name.endsWith("*")) {
        droppedPrefixes.add(name.substring(0, name.length() - 1));
      } else {
        droppedNames.add(name);
      }
    }
  }

  /** Returns the header that the result gets for this one of the query, or null for none. */
  @Nullable Header derive(Header header) {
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
