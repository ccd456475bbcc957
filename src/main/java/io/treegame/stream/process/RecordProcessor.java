package io.treegame.stream.process;

import io.treegame.config.StreamSettings;
import io.treegame.format.Engine;
import io.treegame.format.SolvedBatch;
import io.treegame.format.spi.Decoder;
import io.treegame.kafka.internal.FetchedRecord;
import io.treegame.kafka.internal.FetchedRecord.Unread;
import io.treegame.kafka.internal.FetchedRecord.Whole;
import io.treegame.output.Slice;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.MemoryLimit;
import io.treegame.query.Rejection;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns an input record into its result and, if a query is rejected, its dead letter.
 *
 * <p>A record that is too large for the heap would block its partition for ever. So the consumer
 * leaves a large record {@link Unread}, and it is loaded and solved within the {@link HeapBudget},
 * or else rejected.
 */
public final class RecordProcessor {
  private static final Logger LOG = LoggerFactory.getLogger(RecordProcessor.class);

  /** Held while a large record is in memory. It is static because the heap is the process's. */
  private static final Lock LARGE_RECORD_TURN = new ReentrantLock(true);

  private final StreamSettings settings;
  private final TopicLimits limits;
  private final WireFormat format;
  private final HeapBudget budget;
  private final Engine engine;
  private OutputBuilder output;

  public RecordProcessor(StreamSettings settings, TopicLimits limits, WireFormat format) {
    this.settings = settings;
    this.limits = limits;
    this.format = format;
    long heap = Runtime.getRuntime().maxMemory();
    budget = HeapBudget.of(heap, settings.workers(), limits.producerBufferBytes());
    engine = newEngine(budget.bytes());
    output = new OutputBuilder(settings, limits, format);
  }

  /** Returns the records to send for an input record. */
  public ProcessedRecord process(FetchedRecord in, Origin origin) {
    return in instanceof Unread large
        ? processLarge(large, origin)
        : solve((Whole) in, origin, engine);
  }

  /** Starts to look up the schemas of records that will soon be processed. */
  public void lookAhead(List<FetchedRecord> records) {
    List<Whole> read = new ArrayList<>();
    // By index, because a tracing agent such as OpenTelemetry's starts a span at each step of the
    // list's iterator, and these records are not being processed yet.
    for (int i = 0; i < records.size(); i++) {
      if (records.get(i) instanceof Whole whole) {
        read.add(whole);
      }
    }
    format.lookAhead(read);
  }

  private ProcessedRecord solve(Whole in, Origin origin, Engine used) {
    ByteBuffer bytes = in.value();
    if (bytes == null) {
      return output.forTombstone(in, origin);
    }
    Slice value = Slice.of(bytes);
    Decoder decoder = format.decoderFor(value, in.headers(), origin.writtenBy(in.offset()));
    try {
      SolvedBatch batch =
          used.answerBatch(
              value,
              decoder,
              origin.source(),
              in.offset(),
              format.encoder(),
              limits.maxRecordBytes());
      return batch == null
          ? output.forQuery(in, origin, used.answer(value, decoder))
          : output.forBatch(in, origin, batch);
    } catch (InvalidQueryException whole) {
      return output.forQuery(in, origin, new Rejection(null, whole.code, whole.reason));
    }
  }

  private ProcessedRecord processLarge(Unread large, Origin origin) {
    boolean isOfUse =
        large.valueSize() <= Math.max(settings.query().maxBytes(), limits.maxRecordBytes());
    if (!isOfUse || !budget.holdsValue(large) || !budget.holdsKeyAndHeaders(large)) {
      return large.valueSize() < 0
          ? output.forTombstone(large, origin)
          : output.forQuery(large, origin, rejectUnread(large));
    }
    LARGE_RECORD_TURN.lock();
    try {
      // No variable holds the record, so that it is garbage before the next worker has its turn.
      return solve(large.load(), origin, newEngine(budget.leftAfter(large)));
    } finally {
      // The builder's buffer has grown to the size of this result.
      output = new OutputBuilder(settings, limits, format);
      LARGE_RECORD_TURN.unlock();
    }
  }

  private Rejection rejectUnread(Unread large) {
    String what = budget.holdsValue(large) ? "the record's key and headers" : "the query";
    boolean isOversize = large.valueSize() > settings.query().maxBytes();
    return engine.rejectUnread(
        Slice.of(large.head()),
        isOversize ? settings.query().oversize() : MemoryLimit.exceeded(what));
  }

  private Engine newEngine(long memoryBytes) {
    return new Engine(
        settings.query(), memoryBytes, bug -> LOG.error("internal_error on a query", bug));
  }
}
