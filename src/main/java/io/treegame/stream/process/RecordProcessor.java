package io.treegame.stream.process;

import io.treegame.config.StreamSettings;
import io.treegame.kafka.fetch.LargeRecord;
import io.treegame.kafka.fetch.LargeRecordLoader;
import io.treegame.query.Batch;
import io.treegame.query.QuerySolver;
import io.treegame.query.SolvedBatch;
import io.treegame.query.outcome.Rejection;
import io.treegame.query.outcome.Source;
import io.treegame.query.parsed.InvalidQueryException;
import io.treegame.query.parsed.MemoryLimit;
import io.treegame.query.parsed.Slice;
import io.treegame.query.parsed.Transcoded;
import java.nio.ByteBuffer;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns an input record into its result and, if a query is rejected, its dead letter.
 *
 * <p>A record that is too large for the heap would block its partition for ever. So the consumer
 * gives only a stub for a {@link LargeRecord}, which is loaded and solved within the {@link
 * HeapBudget}, or else rejected.
 */
public final class RecordProcessor {
  private static final Logger LOG = LoggerFactory.getLogger(RecordProcessor.class);

  /** Held while a large record is in memory. It is static because the heap is the process's. */
  private static final Lock LARGE_RECORD_TURN = new ReentrantLock(true);

  /** How large the JSON of an ordinary record's Avro, or the results of its batch, may grow. */
  private static final int ORDINARY_BUFFER_BYTES = 8 << 20;

  /** Such a buffer grows by copying, is copied when it is done, and has outcomes beside it. */
  private static final int BUFFER_COPIES = 12;

  private final StreamSettings settings;
  private final SizeLimits limits;
  private final WireFormat format;
  private final HeapBudget budget;
  private final LargeRecordLoader loader = new LargeRecordLoader();
  private final QuerySolver solver;
  private OutputBuilder output;

  public RecordProcessor(StreamSettings settings, SizeLimits limits, WireFormat format) {
    this.settings = settings;
    this.limits = limits;
    this.format = format;
    long heap = Runtime.getRuntime().maxMemory();
    budget = HeapBudget.of(heap, settings.workers(), limits.producerBufferBytes());
    solver = newSolver(MemoryLimit.NONE);
    output = new OutputBuilder(settings, limits, format);
  }

  /** Returns the records to send for an input record, which came from this source. */
  public ProcessedRecord process(ConsumerRecord<byte[], ByteBuffer> in, Source source) {
    LargeRecord large = LargeRecord.behind(in.headers());
    if (large != null) {
      return processLarge(in, large, source);
    }
    return solve(in, source, MemoryLimit.NONE);
  }

  private ProcessedRecord solve(
      ConsumerRecord<byte[], ByteBuffer> in, Source source, MemoryLimit memory) {
    if (in.value() == null) {
      return output.forTombstone(in);
    }
    Slice value = slice(in.value());
    if (value.length() > settings.query().maxBytes()) {
      return output.forQuery(
          in, source, solver.rejectOversize(value.bytes(), value.from(), value.to()));
    }
    boolean isOrdinary = memory.equals(MemoryLimit.NONE);
    long bufferBytes = isOrdinary ? ORDINARY_BUFFER_BYTES : memory.bytes() / BUFFER_COPIES;
    try {
      int maxJsonBytes = (int) Math.min(bufferBytes, settings.query().maxBytes());
      Transcoded transcoded =
          format.transcode(value.bytes(), value.from(), value.to(), maxJsonBytes);
      Slice text = transcoded == null ? value : Slice.of(transcoded.json());
      // The usual solver would keep its scratch memory, at the size of a large query.
      QuerySolver used =
          isOrdinary
              ? solver
              : newSolver(
                  new MemoryLimit(memory.bytes() - (transcoded == null ? 0 : text.length())));
      Batch batch = Batch.in(text, used);
      if (batch == null) {
        return output.forQuery(in, source, used.solve(text.bytes(), text.from(), text.to()));
      }
      long maxBytes = Math.min(bufferBytes, limits.maxRecordBytes());
      SolvedBatch solved =
          SolvedBatch.solve(batch, source.batchAt(in.offset()), format.encoder(), maxBytes);
      return output.forBatch(
          in, source, solved, transcoded == null ? batch::withOnly : transcoded::withOnly);
    } catch (InvalidQueryException whole) {
      return output.forQuery(in, source, new Rejection(null, whole.code, whole.reason));
    }
  }

  private ProcessedRecord processLarge(
      ConsumerRecord<byte[], ByteBuffer> stub, LargeRecord large, Source source) {
    boolean isOfUse =
        large.valueSize() <= Math.max(settings.query().maxBytes(), limits.maxRecordBytes());
    if (!isOfUse || !budget.holdsValue(large) || !budget.holdsKeyAndHeaders(large)) {
      return large.valueSize() < 0
          ? output.forTombstone(stub)
          : output.forQuery(stub, source, rejectUnread(slice(stub.value()), large));
    }
    LARGE_RECORD_TURN.lock();
    try {
      // No variable holds the record, so that it is garbage before the next worker has its turn.
      return solve(loader.load(stub, large), source, new MemoryLimit(budget.leftAfter(large)));
    } finally {
      // The builder's buffer has grown to the size of this result.
      output = new OutputBuilder(settings, limits, format);
      LARGE_RECORD_TURN.unlock();
    }
  }

  private Rejection rejectUnread(Slice head, LargeRecord large) {
    if (large.valueSize() > settings.query().maxBytes()) {
      return solver.rejectOversize(head.bytes(), head.from(), head.to());
    }
    String what = budget.holdsValue(large) ? "the record's key and headers" : "the query";
    return solver.rejectForMemory(what, head.bytes(), head.from(), head.to());
  }

  private QuerySolver newSolver(MemoryLimit memory) {
    return new QuerySolver(
        settings.query(), memory, bug -> LOG.error("internal_error on a query", bug));
  }

  private static Slice slice(ByteBuffer value) {
    return new Slice(
        value.array(), value.arrayOffset() + value.position(), value.arrayOffset() + value.limit());
  }
}
