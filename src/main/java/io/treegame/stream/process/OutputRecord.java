package io.treegame.stream.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * A record to send.
 *
 * @param size the bytes of its key, value and headers
 */
public record OutputRecord(ProducerRecord<byte[], byte[]> record, int size) {
  static OutputRecord of(
      String topic, byte @Nullable [] key, byte @Nullable [] value, List<Header> headers) {
    int size = length(key) + length(value);
    for (Header header : headers) {
      size += sizeOf(header);
    }
    return new OutputRecord(new ProducerRecord<>(topic, null, key, value, headers), size);
  }

  static Header header(String name, String value) {
    return new AddedHeader(name, value.getBytes(UTF_8));
  }

  /** Returns a header's size, with one byte each for the lengths of its name and value. */
  private static int sizeOf(Header header) {
    String name = header.key();
    int nameBytes = header instanceof AddedHeader ? name.length() : name.getBytes(UTF_8).length;
    return 2 + nameBytes + length(header.value());
  }

  private static int length(byte @Nullable [] bytes) {
    return bytes == null ? 0 : bytes.length;
  }
}
