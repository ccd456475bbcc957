package io.treegame.send;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.batch.Inputs;
import io.treegame.batch.QueryReader;
import io.treegame.batch.read.FoundQuery;
import io.treegame.format.ExtractedQuery;
import io.treegame.kafka.TopicWriter;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.QueryId;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Sends the queries of the inputs in order, each as a record of its own or in batches. */
public final class SendJob {
  /** A batch that slow input does not fill is sent after one to two of these intervals. */
  private static final int LINGER_MS = 250;

  private final QueryPreparer preparer;
  private final TopicWriter writer;
  private final SendReport report;
  private final @Nullable Batcher batcher;

  /**
   * Creates a job.
   *
   * @param batchSize the most queries in a batch, or null for no batches
   * @param maxQueryBytes the size above which the stream job rejects a record
   */
  public SendJob(
      QueryPreparer preparer,
      TopicWriter writer,
      SendReport report,
      @Nullable Integer batchSize,
      int maxQueryBytes) {
    this.preparer = preparer;
    this.writer = writer;
    this.report = report;
    long maxBytes = Math.min(writer.maxBytes(), maxQueryBytes);
    batcher =
        batchSize == null ? null : new Batcher(batchSize, maxBytes, writer.topic(), this::write);
  }

  /** Returns once the broker has answered. If an input breaks off, what came before is sent. */
  public void run(Inputs inputs) throws IOException {
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    try {
      if (inputs.includePipe()) {
        var unused =
            timer.scheduleWithFixedDelay(
                this::sendStaleBatch, LINGER_MS, LINGER_MS, TimeUnit.MILLISECONDS);
      }
      QueryReader.read(inputs, this::sendAll);
    } catch (IOException unreadable) {
      finish();
      throw unreadable;
    } finally {
      timer.shutdown();
    }
    finish();
  }

  private synchronized void sendAll(List<FoundQuery> queries) {
    for (FoundQuery found : queries) {
      String fault = found.fault();
      try {
        if (fault == null) {
          send(found, preparer.prepare(found.bytes()));
        }
      } catch (InvalidQueryException invalid) {
        fault = invalid.reason;
      }
      if (fault != null) {
        report.notSent(found.source().at(found.line()), 1, fault);
      }
      writer.throwIfFailed();
    }
  }

  private void send(FoundQuery found, ExtractedQuery query) {
    if (batcher != null) {
      batcher.add(found, query);
    } else {
      QueryId id = query.id();
      byte[] key = id == null ? null : id.text().getBytes(UTF_8);
      write(new OutgoingRecord(key, query.bytes(), found.source(), found.line(), 1));
    }
  }

  private void write(OutgoingRecord record) {
    writer.send(record.key(), record.value(), report.listenerFor(record, writer.topic()));
  }

  private synchronized void sendStaleBatch() {
    if (batcher != null) {
      batcher.flushIfStale();
    }
  }

  private synchronized void finish() {
    if (batcher != null) {
      batcher.flush();
    }
    writer.flush();
  }
}
