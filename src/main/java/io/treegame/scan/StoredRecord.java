package io.treegame.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.kafka.AddedHeaders;
import io.treegame.kafka.RecordAddress;
import io.treegame.kafka.internal.FetchedRecord;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * A query, a result, a dead letter or a receipt, as a {@link TopicScan} finds it.
 *
 * @param content the record as it was fetched. A large one has no value until {@link
 *     TopicScan#load} loads it.
 */
public record StoredRecord(FetchedRecord content) {
  public RecordAddress address() {
    return new RecordAddress(content.topic(), content.partition(), content.offset());
  }

  public int partition() {
    return content.partition();
  }

  public long offset() {
    return content.offset();
  }

  /** Returns the timestamp in milliseconds since 1970. */
  public long time() {
    return content.timestamp();
  }

  public boolean isWhole() {
    return content instanceof FetchedRecord.Whole;
  }

  public int valueSize() {
    return content.valueSize();
  }

  public byte @Nullable [] key() {
    return content.key();
  }

  /** Returns a copy of the value, or null for a tombstone and for a record that is not whole. */
  public byte @Nullable [] value() {
    ByteBuffer stored = content instanceof FetchedRecord.Whole whole ? whole.value() : null;
    if (stored == null) {
      return null;
    }
    byte[] value = new byte[stored.remaining()];
    stored.duplicate().get(value);
    return value;
  }

  public @Nullable String header(String name) {
    byte[] value = FetchedRecord.lastValue(content.headers(), name);
    return value == null ? null : new String(value, UTF_8);
  }

  /** Returns the input record that a result or a letter names, if it names one. */
  public @Nullable RecordAddress source() {
    return RecordAddress.parse(header(AddedHeaders.SOURCE));
  }

  /** Returns the headers that a query, or the query in a letter, came with. */
  public List<Header> ownHeaders() {
    return Arrays.stream(content.headers().toArray())
        .filter(header -> !AddedHeaders.isAddedToLetter(header.key()))
        .toList();
  }
}
