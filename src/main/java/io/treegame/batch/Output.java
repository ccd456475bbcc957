package io.treegame.batch;

import io.treegame.output.ByteBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where the results of a {@link BatchJob} go. */
public abstract class Output implements Closeable {
  final ResultWriter writer;

  Output(ResultWriter writer) {
    this.writer = writer;
  }

  /** Makes the results final, once the job has ended. */
  public abstract void complete() throws IOException;

  /** Returns whether all inputs write to one file, so that each must wait for those before it. */
  abstract boolean isShared();

  abstract Part partFor(InputFile file);

  /** The results of one input. One thread at a time uses it. */
  interface Part {
    /** Returns the tally of an earlier run whose results still hold, or else begins new ones. */
    @Nullable Tally reuseOrBegin() throws IOException;

    void write(ByteBuilder results) throws IOException;

    /** Follows the last results of an input that was read to its end. */
    void end(Tally tally, @Nullable Map<String, String> keptTypes) throws IOException;

    /** Takes the place of {@link #end}, and throws if the run cannot go on without this input. */
    void fail(UnreadableInputException failure) throws IOException;
  }
}
