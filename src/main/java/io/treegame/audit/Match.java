package io.treegame.audit;

import io.treegame.kafka.AddedHeaders;
import io.treegame.kafka.RecordAddress;
import io.treegame.output.JsonLines;
import io.treegame.output.UserText;
import io.treegame.scan.StoredRecord;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An input record with queries that a search has found, and what has become of them. */
final class Match {
  /** Stands for the only query of a record that is no batch. */
  static final int WHOLE = -1;

  final RecordAddress source;
  final long time;
  private final byte @Nullable [] key;
  private final @Nullable String replayOf;

  /** The queries that were found, by their index in the record, each with its first result. */
  private final Map<Integer, StoredResult.@Nullable Item> queries = new LinkedHashMap<>();

  private final Set<String> resultAddresses = new LinkedHashSet<>();
  private boolean isRejectedWhole;

  Match(StoredRecord query, List<Integer> indexes) {
    source = query.address();
    time = query.time();
    key = query.key();
    replayOf = query.header(AddedHeaders.REPLAY_OF);
    indexes.forEach(index -> queries.put(index, null));
  }

  /** Notes a result, and returns whether it is the first. */
  boolean addResult(StoredRecord result) {
    boolean isFirst = resultAddresses.isEmpty();
    resultAddresses.add(result.address().toString());
    isRejectedWhole |= isFirst && result.header(AddedHeaders.ERROR_CODE) != null;
    return isFirst;
  }

  void setContent(StoredResult result) {
    queries.replaceAll((index, none) -> result.item(Math.max(0, index)));
  }

  /** Writes a line for each query. */
  void write(Status status, JsonLines out) {
    queries.forEach(
        (index, result) -> {
          boolean isRejected = isRejectedWhole || (result != null && result.isRejection());
          out.startObject()
              .text("source", index == WHOLE ? source.toString() : source + "#" + index)
              .time("time", time)
              .bytes("key", key)
              .text("status", status == Status.ANSWERED && isRejected ? "rejected" : status.label())
              .json("result", result == null ? "null" : result.json());
          if (!resultAddresses.isEmpty()) {
            var addresses = resultAddresses.stream().map(UserText::jsonString).toList();
            out.json("resultAt", "[" + String.join(",", addresses) + "]");
          }
          if (replayOf != null) {
            out.text("replayOf", replayOf);
          }
          out.endLine();
        });
  }
}
