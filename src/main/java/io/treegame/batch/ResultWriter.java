package io.treegame.batch;

import io.treegame.output.ByteBuilder;
import io.treegame.query.Outcome;
import io.treegame.query.Source;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An output format. Many threads encode results, and a {@link Sink} makes a file of them. */
public interface ResultWriter {
  /** Appends one result. Any thread may call it. */
  void encode(Outcome outcome, Source source, long line, ByteBuilder out);

  /** Starts a file. By default it is nothing but the encoded results. */
  default Sink open(OutputStream file, Path spoolFolder) throws IOException {
    return results -> results.writeTo(file);
  }

  /** One file of results. It does not close its stream. */
  interface Sink extends Closeable {
    /** Takes whole encoded results, in order. */
    void write(ByteBuilder results) throws IOException;

    /** Takes the types of the kept fields of each input that has ended, if it had a schema. */
    default void declare(@Nullable Map<String, String> keptTypes) {}

    /** Writes what follows the last result. */
    default void finish() throws IOException {}

    @Override
    default void close() throws IOException {}
  }
}
