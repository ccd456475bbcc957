package io.treegame.format.parquet;

import io.treegame.batch.read.Chunk;
import io.treegame.batch.read.Input;
import io.treegame.batch.read.InputFormat;
import io.treegame.format.Answers;
import io.treegame.format.Engine;
import io.treegame.format.json.JsonEncoder;
import io.treegame.output.ByteBuilder;
import io.treegame.query.QuerySettings;
import io.treegame.query.Source;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Solves files as the batch job does, on one thread. */
final class Solving {
  private interface Sink {
    void take(Chunk chunk, Engine engine) throws IOException;
  }

  private Solving() {}

  static List<String> results(Path file, QuerySettings settings) throws IOException {
    return results(new FileInputStream(file.toFile()), settings);
  }

  static List<String> results(InputStream file, QuerySettings settings) throws IOException {
    ByteBuilder out = new ByteBuilder();
    read(
        file,
        settings,
        (chunk, engine) -> {
          for (int i = 0; i < chunk.count(); i++) {
            JsonEncoder.PLAIN.write(chunk.solve(i, engine), chunk.source(), chunk.line(i), out);
            out.add('\n');
          }
        });
    return out.toString().lines().toList();
  }

  static Path toParquet(Path output, QuerySettings settings, Path... inputs) throws IOException {
    try (OutputStream stream = Files.newOutputStream(output);
        var results = new ParquetResults(stream, settings.keep(), output.getParent())) {
      Sink sink =
          (chunk, engine) -> {
            ByteBuilder out = new ByteBuilder();
            for (int i = 0; i < chunk.count(); i++) {
              ParquetResults.encode(chunk.solve(i, engine), chunk.source(), chunk.line(i), out);
            }
            results.write(out);
          };
      for (Path input : inputs) {
        results.declare(read(new FileInputStream(input.toFile()), settings, sink));
      }
      results.finish();
    }
    return output;
  }

  private static Map<String, String> read(InputStream file, QuerySettings settings, Sink sink)
      throws IOException {
    try (Input input = new Input(file, InputFormat.AUTO, settings, false)) {
      Engine engine = Answers.engine(settings);
      Chunk chunk = new Chunk(settings);
      for (boolean more = true; more; ) {
        chunk.reset(Source.file("in"));
        more = input.fill(chunk);
        sink.take(chunk, engine);
      }
      return input.keptTypes();
    }
  }
}
