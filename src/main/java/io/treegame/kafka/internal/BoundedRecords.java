package io.treegame.kafka.internal;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.LongSupplier;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.internal.DefaultRecordBatch;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.utils.internals.BufferSupplier;
import org.apache.kafka.common.utils.internals.ByteUtils;
import org.apache.kafka.common.utils.internals.CloseableIterator;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records of a batch, and gives a small stand-in, a {@link Stub}, for each that would
 * take much memory.
 *
 * <p>A record is its size, a byte of attributes, the timestamp delta, the offset delta, the key,
 * the value, the number of headers, and each header's name and value. Numbers are varints. Keys,
 * names and values start with their length, which is -1 for null.
 */
final class BoundedRecords implements CloseableIterator<Record> {
  private static final int MAX_RECORD_MEMORY = 1 << 20;

  /**
   * {@link PollBudget} ends a poll that has grown too large, but it is a deserializer, and Kafka
   * does not call those for a tombstone, which has no value. A stub always has a value, so all
   * tombstones but the smallest become stubs.
   */
  private static final int MAX_TOMBSTONE_MEMORY = 1 << 10;

  /** Enough of a value to find the query's id. */
  private static final int STUB_VALUE_BYTES = 4 << 10;

  private final BatchStream stream;
  private final RecordLoader loader;
  private int remaining;

  BoundedRecords(DefaultRecordBatch batch, BufferSupplier buffers, RecordLoader loader) {
    this.loader = loader;
    remaining = requireSize(batch.countOrNull());
    stream = new BatchStream(batch, buffers);
  }

  @Override
  public boolean hasNext() {
    return remaining > 0;
  }

  @Override
  public Record next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    remaining--;
    try {
      Record record = read();
      if (remaining == 0 && stream.read() >= 0) {
        throw new InvalidRecordException("a batch has more records than it declares");
      }
      return record;
    } catch (IOException | IllegalArgumentException | BufferUnderflowException failure) {
      throw stream.unreadable(failure);
    }
  }

  @Override
  public void close() {
    stream.close();
  }

  private Record read() throws IOException {
    long sizeAt = stream.position();
    int size = requireSize(ByteUtils.readVarint(stream));
    long start = stream.position();
    if (size > MAX_RECORD_MEMORY) {
      return readStub(stream, () -> start + size - stream.position(), start, size);
    }
    ByteBuffer record = stream.readRecord(sizeAt, size);
    if (isSmall(record, size)) {
      return stream.parse(record.clear());
    }
    var body =
        new ByteArrayInputStream(
            record.array(), record.arrayOffset() + record.capacity() - size, size);
    return readStub(body, body::available, start, size);
  }

  private static boolean isSmall(ByteBuffer record, int size) {
    record.position(record.capacity() - size + 1);
    ByteUtils.readVarlong(record);
    ByteUtils.readVarint(record);
    skipField(record);
    int limit = skipField(record) < 0 ? MAX_TOMBSTONE_MEMORY : MAX_RECORD_MEMORY;
    return size + (long) ByteUtils.readVarint(record) * FetchedRecord.HEADER_OVERHEAD <= limit;
  }

  private static int skipField(ByteBuffer record) {
    int length = ByteUtils.readVarint(record);
    record.position(record.position() + Math.max(0, length));
    return length;
  }

  /** Reads a record's body, of which {@code unread} bytes are left, and keeps the small parts. */
  private Stub readStub(InputStream body, LongSupplier unread, long start, int size)
      throws IOException {
    DefaultRecordBatch batch = stream.batch;
    body.skipNBytes(1);
    long createTime = batch.baseTimestamp() + ByteUtils.readVarlong(body);
    long offset = batch.baseOffset() + ByteUtils.readVarint(body);
    int keySize = ByteUtils.readVarint(body);
    boolean keepsKey = keySize >= 0 && keySize <= MAX_RECORD_MEMORY;
    ByteBuffer key = readField(body, keySize, keepsKey ? keySize : 0);
    int valueSize = ByteUtils.readVarint(body);
    ByteBuffer value = readField(body, valueSize, STUB_VALUE_BYTES);
    long headerCount = requireSize(ByteUtils.readVarint(body));
    long headerBytes = requireSize((int) unread.getAsLong());
    long headerMemory = headerBytes + headerCount * FetchedRecord.HEADER_OVERHEAD;
    ByteBuffer encoded =
        readField(body, (int) headerBytes, headerMemory <= MAX_RECORD_MEMORY ? size : 0);
    List<Header> headers = parseHeaders(encoded);
    headers.add(
        new StubMark(loader, batch, start, size, valueSize, Math.max(0, keySize) + headerMemory));
    long timestamp = stream.logAppendTime == null ? createTime : stream.logAppendTime;
    return new Stub(offset, timestamp, size, keepsKey ? key : null, value, headers);
  }

  /** Reads past a field, and returns at most its first {@code keep} bytes. */
  private static ByteBuffer readField(InputStream body, int length, int keep) throws IOException {
    byte[] kept = body.readNBytes(Math.max(0, Math.min(length, keep)));
    body.skipNBytes((long) length - kept.length);
    return ByteBuffer.wrap(kept);
  }

  private static List<Header> parseHeaders(ByteBuffer encoded) {
    List<Header> headers = new ArrayList<>();
    while (encoded.hasRemaining()) {
      headers.add(new RecordHeader(sliceField(encoded), sliceField(encoded)));
    }
    return headers;
  }

  private static @Nullable ByteBuffer sliceField(ByteBuffer encoded) {
    int length = skipField(encoded);
    return length < 0 ? null : encoded.slice(encoded.position() - length, length);
  }

  private static int requireSize(int size) {
    if (size < 0) {
      throw new InvalidRecordException("a batch has the negative size or count " + size);
    }
    return size;
  }
}
