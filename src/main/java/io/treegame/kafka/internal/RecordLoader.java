package io.treegame.kafka.internal;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.common.utils.internals.BufferSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Loads the large record that a {@link Stub} stands for. Only one thread may use it. It keeps its
 * place in the latest batch, so that a batch of many large records is not decompressed from its
 * start for each of them.
 */
final class RecordLoader implements AutoCloseable {
  private @Nullable BatchStream stream;

  /** Returns the whole record. The caller must have checked that the heap can hold it. */
  ConsumerRecord<byte[], ByteBuffer> load(ConsumerRecord<?, ?> stub, StubMark mark) {
    BatchStream in = streamBefore(mark);
    Record record;
    try {
      in.skipNBytes(mark.start() - in.position());
      record = in.parse(in.copyRecord(mark.size()));
    } catch (IOException failure) {
      throw in.unreadable(failure);
    }
    if (record.offset() == mark.batch().lastOffset()) {
      close();
    }
    return new ConsumerRecord<>(
        stub.topic(),
        stub.partition(),
        stub.offset(),
        stub.timestamp(),
        stub.timestampType(),
        record.keySize(),
        record.valueSize(),
        Utils.toNullableArray(record.key()),
        record.value(),
        new RecordHeaders(record.headers()),
        stub.leaderEpoch());
  }

  @SuppressWarnings("ReferenceEquality") // A batch's equals compares all of its bytes.
  private BatchStream streamBefore(StubMark mark) {
    if (stream == null || stream.batch != mark.batch() || stream.position() > mark.start()) {
      close();
      stream = new BatchStream(mark.batch(), BufferSupplier.NO_CACHING);
    }
    return stream;
  }

  @Override
  public void close() {
    if (stream != null) {
      stream.close();
      stream = null;
    }
  }
}
