package io.treegame.batch;

import io.treegame.format.parquet.ParquetResults;
import io.treegame.output.ByteBuilder;
import io.treegame.query.Outcome;
import io.treegame.query.Source;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes results as Parquet. It is a class of its own so that other formats load no Parquet. */
record ParquetResultWriter(List<String> keep) implements ResultWriter {
  @Override
  public void encode(Outcome outcome, Source source, long line, ByteBuilder out) {
    ParquetResults.encode(outcome, source, line, out);
  }

  @Override
  public Sink open(OutputStream file, Path spoolFolder) throws IOException {
    ParquetResults parquet = new ParquetResults(file, keep, spoolFolder);
    return new Sink() {
      @Override
      public void write(ByteBuilder results) throws IOException {
        parquet.write(results);
      }

      @Override
      public void declare(@Nullable Map<String, String> keptTypes) {
        parquet.declare(keptTypes);
      }

      @Override
      public void finish() throws IOException {
        parquet.finish();
      }

      @Override
      public void close() throws IOException {
        parquet.close();
      }
    };
  }
}
