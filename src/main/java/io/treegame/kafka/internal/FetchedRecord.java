package io.treegame.kafka.internal;

import java.nio.ByteBuffer;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/**
 * A record of a topic. Only a {@link Whole} one has a value. One that would take much memory comes
 * as {@link Unread}, and its reader decides whether to load it.
 */
public abstract sealed class FetchedRecord {
  /** The heap that the client's objects for one header take, apart from its name and value. */
  static final int HEADER_OVERHEAD = 160;

  final ConsumerRecord<byte[], ByteBuffer> record;
  private final Headers headers;

  private FetchedRecord(ConsumerRecord<byte[], ByteBuffer> record, Headers headers) {
    this.record = record;
    this.headers = headers;
  }

  public static FetchedRecord of(ConsumerRecord<byte[], ByteBuffer> record) {
    StubMark mark = StubMark.in(record.headers());
    return mark == null ? new Whole(record) : new Unread(record, mark);
  }

  /** Returns roughly how much heap a header takes. */
  public static long memoryOf(Header header) {
    byte[] value = header.value();
    return HEADER_OVERHEAD + (long) header.key().length() + (value == null ? 0 : value.length);
  }

  public final String topic() {
    return record.topic();
  }

  public final int partition() {
    return record.partition();
  }

  public final long offset() {
    return record.offset();
  }

  public final Optional<Integer> leaderEpoch() {
    return record.leaderEpoch();
  }

  public final long timestamp() {
    return record.timestamp();
  }

  /** Returns null also for an unread record whose key is over 1 MiB. */
  public final byte @Nullable [] key() {
    return record.key();
  }

  /** Returns the value of the last header of this name, or null if there is none. */
  public static byte @Nullable [] lastValue(Headers headers, String name) {
    Header header = headers.lastHeader(name);
    return header == null ? null : header.value();
  }

  /** Returns none for an unread record whose headers take over 1 MiB. */
  public final Headers headers() {
    return headers;
  }

  /** Returns the size of the whole value, or -1 for a tombstone. */
  public abstract int valueSize();

  /** A record that is in memory. */
  public static final class Whole extends FetchedRecord {
    private Whole(ConsumerRecord<byte[], ByteBuffer> record) {
      super(record, record.headers());
    }

    /** Returns null for a tombstone. The buffer is shared, so do not move its position. */
    public @Nullable ByteBuffer value() {
      return record.value();
    }

    @Override
    public int valueSize() {
      return record.value() == null ? -1 : record.value().remaining();
    }
  }

  /** A record that is still in its batch, as the broker sent it. */
  public static final class Unread extends FetchedRecord {
    private final StubMark mark;

    private Unread(ConsumerRecord<byte[], ByteBuffer> stub, StubMark mark) {
      super(stub, withoutMark(stub.headers()));
      this.mark = mark;
    }

    /** Returns the first few kilobytes of the value. */
    public ByteBuffer head() {
      return record.value();
    }

    @Override
    public int valueSize() {
      return mark.valueSize();
    }

    /** Returns the heap that the key and the headers take once they are loaded. */
    public long keyAndHeaderMemory() {
      return mark.keyAndHeaderMemory();
    }

    /** Call this on the thread that polls, and only if the heap can hold the record. */
    public Whole load() {
      return new Whole(mark.loader().load(record, mark));
    }

    private static Headers withoutMark(Headers headers) {
      Headers own = new RecordHeaders();
      for (Header header : headers) {
        if (!(header instanceof StubMark)) {
          own.add(header);
        }
      }
      return own;
    }
  }
}
