package io.treegame.send;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.batch.read.FoundQuery;
import io.treegame.format.ExtractedQuery;
import io.treegame.output.ByteBuilder;
import io.treegame.output.UserText;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Packs queries into JSON arrays that are small enough for Kafka, and whose results will be. */
final class Batcher {
  /** This leaves a margin under Kafka's default limit of 1 MB for a record. */
  static final int MAX_BYTES = 900_000;

  /**
   * What a result repeats of its query (the id, kept fields, a score for each node) is about as
   * large as the query at most. This allows for the rest: an answer or an error, and the source.
   */
  private static final int RESULT_BYTES = 200;

  private final int maxQueries;
  private final long maxBytes;
  private final int resultBytes;
  private final Consumer<OutgoingRecord> sink;
  private final ByteBuilder array = new ByteBuilder();
  private @Nullable FoundQuery first;
  private int count;
  private boolean hasWaited;

  Batcher(int maxQueries, long maxBytes, String topic, Consumer<OutgoingRecord> sink) {
    this.maxQueries = maxQueries;
    this.maxBytes = maxBytes;
    this.resultBytes = RESULT_BYTES + topic.length();
    this.sink = sink;
  }

  /** A query that is over the limits by itself becomes a batch of one, for the broker to judge. */
  void add(FoundQuery found, ExtractedQuery query) {
    byte[] element = query.isJson() ? query.bytes() : asJsonString(query.bytes());
    long bytes = array.length() + ",]".length() + (long) element.length;
    if (bytes > maxBytes || bytes + (count + 1L) * resultBytes > MAX_BYTES) {
      flush();
    }
    first = first == null ? found : first;
    array.add(count++ == 0 ? '[' : ',').add(element);
    if (count == maxQueries) {
      flush();
    }
  }

  /** Sends the open batch if it was already open at the previous call. */
  void flushIfStale() {
    if (hasWaited) {
      flush();
    }
    hasWaited = count > 0;
  }

  void flush() {
    if (first != null) {
      byte[] value = array.add(']').toArray();
      sink.accept(new OutgoingRecord(null, value, first.source(), first.line(), count));
      array.cutTo(0);
      first = null;
      count = 0;
      hasWaited = false;
    }
  }

  private static byte[] asJsonString(byte[] text) {
    return UserText.jsonString(new String(text, UTF_8)).getBytes(UTF_8);
  }
}
