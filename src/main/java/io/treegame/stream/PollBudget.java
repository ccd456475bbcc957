package io.treegame.stream;

import java.nio.ByteBuffer;
import org.apache.kafka.common.errors.SerializationException;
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

  void renew() {
    spent = 0;
  }

  @Override
  public ByteBuffer deserialize(String topic, Headers headers, ByteBuffer value) {
    if (spent > BYTES_A_POLL) {
      throw new SerializationException("this poll is full");
    }
    spent += value.remaining();
    return value;
  }

  @Override
  public ByteBuffer deserialize(String topic, byte[] value) {
    return ByteBuffer.wrap(value);
  }
}
