package io.treegame.kafka.fetch;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.record.internal.DefaultRecordBatch;
import org.jspecify.annotations.Nullable;

/**
 * The sizes and the place of a record that a poll has left in its batch, for {@link
 * LargeRecordLoader}. It is a header of the record's {@link Stub}, because a header is the only
 * object of ours that the consumer passes on unchanged. No producer can forge it: it is recognised
 * by its class.
 */
public final class LargeRecord implements Header {
  /** The heap that the client's objects for one header take, apart from its name and value. */
  static final int HEADER_OVERHEAD = 160;

  private static final String NAME = "treegame.large.record";

  final DefaultRecordBatch batch;

  /** Where the record's body starts in the decompressed batch. */
  final long start;

  final int size;
  private final int valueSize;
  private final long keyAndHeaderMemory;

  LargeRecord(
      DefaultRecordBatch batch, long start, int size, int valueSize, long keyAndHeaderMemory) {
    this.batch = batch;
    this.start = start;
    this.size = size;
    this.valueSize = valueSize;
    this.keyAndHeaderMemory = keyAndHeaderMemory;
  }

  /** Returns the record behind a stub with these headers, or null for an ordinary record. */
  public static @Nullable LargeRecord behind(Headers headers) {
    return headers.lastHeader(NAME) instanceof LargeRecord large ? large : null;
  }

  /** Returns the size of a record's whole value, stub or not, or -1 for a tombstone. */
  public static int valueSizeOf(ConsumerRecord<?, ?> record) {
    LargeRecord large = behind(record.headers());
    return large == null ? record.serializedValueSize() : large.valueSize;
  }

  /** Returns roughly how much heap a header takes. */
  public static long memoryOf(Header header) {
    byte[] value = header.value();
    return HEADER_OVERHEAD + (long) header.key().length() + (value == null ? 0 : value.length);
  }

  /** Returns the size of the value, or -1 for a tombstone. */
  public int valueSize() {
    return valueSize;
  }

  /** Returns the heap that the key and the headers take once they are loaded. */
  public long keyAndHeaderMemory() {
    return keyAndHeaderMemory;
  }

  @Override
  public String key() {
    return NAME;
  }

  @Override
  public byte[] value() {
    return new byte[0];
  }
}
