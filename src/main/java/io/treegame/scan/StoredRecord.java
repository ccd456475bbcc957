package io.treegame.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.kafka.AddedHeaders;
import io.treegame.kafka.RecordAddress;
import io.treegame.kafka.fetch.LargeRecord;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * A query, a result, a dead letter or a receipt, as a {@link TopicScan} finds it.
 *
 * @param content the record, or only its stub if it is large and has not been loaded
 */
public record StoredRecord(ConsumerRecord<byte[], ByteBuffer> content) {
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
    return LargeRecord.behind(content.headers()) == null;
  }

  public int valueSize() {
    return LargeRecord.valueSizeOf(content);
  }

  public byte @Nullable [] key() {
    return content.key();
  }

  /** Returns a copy of the value. */
  public byte @Nullable [] value() {
    if (content.value() == null) {
      return null;
    }
    byte[] value = new byte[content.value().remaining()];
    content.value().duplicate().get(value);
    return value;
  }

  public @Nullable String header(String name) {
    Header header = content.headers().lastHeader(name);
    return header == null || header.value() == null ? null : new String(header.value(), UTF_8);
  }

  /** Returns the input record that a result or a letter names, if it names one. */
  public @Nullable RecordAddress source() {
    return RecordAddress.parse(header(AddedHeaders.SOURCE));
  }

  /** Returns the headers that a query, or the query in a letter, came with. */
  public List<Header> ownHeaders() {
    return Arrays.stream(content.headers().toArray())
        .filter(header -> !(header instanceof LargeRecord))
        .filter(header -> !AddedHeaders.isAddedToLetter(header.key()))
        .toList();
  }
}
