package io.treegame.dlq;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.kafka.DeadLetters;
import io.treegame.kafka.fetch.LargeRecord;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * A dead letter, or the query that one came from.
 *
 * @param content the record, or only its stub if the heap cannot hold it
 * @param timestamp in milliseconds since 1970
 */
record StoredRecord(ConsumerRecord<byte[], ByteBuffer> content, long timestamp) {
  TopicPartition partition() {
    return new TopicPartition(content.topic(), content.partition());
  }

  long offset() {
    return content.offset();
  }

  /** Returns {@code topic-partition@offset}. */
  String position() {
    return partition() + "@" + offset();
  }

  boolean isWhole() {
    return LargeRecord.behind(content.headers()) == null;
  }

  int valueSize() {
    return LargeRecord.valueSizeOf(content);
  }

  byte @Nullable [] key() {
    return content.key();
  }

  byte @Nullable [] value() {
    return Utils.toNullableArray(content.value());
  }

  @Nullable String code() {
    return header(DeadLetters.ERROR_CODE);
  }

  /** Returns whether the record has this error code. Null stands for any. */
  boolean matches(@Nullable String code) {
    return code == null || code.equals(code());
  }

  @Nullable String header(String name) {
    Header header = content.headers().lastHeader(name);
    return header == null || header.value() == null ? null : new String(header.value(), UTF_8);
  }

  /** Returns the headers that the query's producer set. */
  List<Header> ownHeaders() {
    return Arrays.stream(content.headers().toArray())
        .filter(header -> !(header instanceof LargeRecord))
        .filter(header -> !DeadLetters.isAddedHeader(header.key()))
        .toList();
  }

  ProducerRecord<byte[], byte[]> copyTo(String topic) {
    return new ProducerRecord<>(topic, null, key(), value(), ownHeaders());
  }

  /** Returns roughly how much heap the record takes. */
  long memory() {
    long bytes = content.value() == null ? 0 : content.value().remaining();
    bytes += content.key() == null ? 0 : content.key().length;
    for (Header header : content.headers()) {
      bytes += LargeRecord.HEADER_OVERHEAD + header.key().length();
      bytes += header.value() == null ? 0 : header.value().length;
    }
    return bytes;
  }
}
