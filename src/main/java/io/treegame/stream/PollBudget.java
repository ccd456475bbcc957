package io.treegame.stream;

import java.nio.ByteBuffer;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;

/**
 * Passes values through without copying, and ends a poll that has gathered enough bytes.
 *
 * <p>Kafka limits a fetch before decompression, and a poll only by its number of records, so a
 * small fetch could fill the heap. When a deserializer throws, the consumer returns the records it
 * has so far, and offers the refused one again at the next poll.
 */
final class PollBudget implements Deserializer<ByteBuffer> {
  private static final int BYTES_A_POLL = 8 << 20;

  private long spent;
  private int lastKey;

  void renew() {
    spent = 0;
  }

  @Override
  public ByteBuffer deserialize(String topic, Headers headers, ByteBuffer value) {
    if (spent > BYTES_A_POLL) {
      throw new SerializationException("this poll is full");
    }
    spent += lastKey + value.remaining();
    lastKey = 0;
    for (Header header : headers.toArray()) {
      spent += SizeLimits.sizeOf(header);
    }
    return value;
  }

  /** A key is charged with its value, so that no record is refused on account of its own key. */
  Deserializer<byte[]> forKeys() {
    return (topic, key) -> {
      lastKey = key.length;
      return key;
    };
  }

  @Override
  public ByteBuffer deserialize(String topic, byte[] value) {
    return ByteBuffer.wrap(value);
  }
}
