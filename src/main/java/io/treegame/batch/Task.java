package io.treegame.batch;

import io.treegame.batch.read.Chunk;
import io.treegame.output.ByteBuilder;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One input on its way to its results. The {@link Schedule} lets one thread at a time read, and one
 * write. A failure to read takes effect after the last write, so the queries before it are
 * answered.
 */
final class Task {
  private static final String OUT_OF_MEMORY = "out of memory; raise the heap with JAVA_OPTS=-Xmx";

  final InputFile file;
  final Tally tally = new Tally();
  private final Inputs inputs;
  private final Output.Part part;
  private Inputs.@Nullable Reading reading;
  private @Nullable Map<String, String> keptTypes;
  private long emptyRows;
  private boolean isSkipped;
  private @Nullable UnreadableInputException failure;

  Task(InputFile file, Inputs inputs, Output.Part part) {
    this.file = file;
    this.inputs = inputs;
    this.part = part;
  }

  /** Puts the next queries, if any, into an empty chunk. Returns false if no more can follow. */
  boolean read(Chunk chunk) throws IOException {
    try {
      if (reading == null) {
        Tally earlier = part.reuseOrBegin();
        if (earlier != null) {
          isSkipped = true;
          tally.add(earlier);
          inputs.progress().endUnread(file);
          return false;
        }
        reading = inputs.open(file);
      }
      if (reading.fill(chunk)) {
        return true;
      }
      emptyRows = reading.input.emptyRows();
      keptTypes = reading.input.keptTypes();
    } catch (UnreadableInputException | OutOfMemoryError unreadable) {
      failure =
          unreadable instanceof UnreadableInputException named
              ? named
              : new UnreadableInputException(file, new IOException(OUT_OF_MEMORY));
      chunk.reset(chunk.source());
      if (reading == null) {
        inputs.progress().endUnread(file);
      }
    }
    // The task may wait long for its turn to write, and must not keep the reader's buffers
    // meanwhile.
    reading = null;
    return false;
  }

  void write(ByteBuilder results, Tally ofResults) throws IOException {
    if (results.length() > 0) {
      part.write(results);
      tally.add(ofResults);
    }
  }

  /** Follows the last write. */
  void end() throws IOException {
    tally.emptyRows += emptyRows;
    try {
      if (failure != null) {
        throw failure;
      } else if (!isSkipped) {
        part.end(tally, keptTypes);
      }
    } catch (UnreadableInputException unreadable) {
      failure = unreadable;
      part.fail(unreadable);
    }
  }

  boolean isSkipped() {
    return isSkipped;
  }

  /** Returns why the input has no results, or null if it has them. */
  @Nullable UnreadableInputException failure() {
    return failure;
  }
}
