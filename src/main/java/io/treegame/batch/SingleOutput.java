package io.treegame.batch;

import io.treegame.output.ByteBuilder;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The results of all inputs, one after another in one destination. */
public final class SingleOutput extends Output {
  private final Destination destination;
  private final ResultWriter.Sink sink;

  public SingleOutput(Destination destination, ResultWriter writer) throws IOException {
    super(writer);
    this.destination = destination;
    sink = writer.open(destination, destination.spoolFolder());
  }

  @Override
  public void complete() throws IOException {
    sink.finish();
    destination.complete();
  }

  @Override
  public void close() throws IOException {
    sink.close();
  }

  @Override
  boolean isShared() {
    return true;
  }

  @Override
  Part partFor(InputFile file) {
    return new Part() {
      @Override
      public @Nullable Tally reuseOrBegin() {
        return null;
      }

      @Override
      public void write(ByteBuilder results) throws IOException {
        sink.write(results);
      }

      @Override
      public void end(Tally tally, @Nullable Map<String, String> keptTypes) {
        sink.declare(keptTypes);
      }

      @Override
      public void fail(UnreadableInputException failure) throws IOException {
        throw failure;
      }
    };
  }
}
