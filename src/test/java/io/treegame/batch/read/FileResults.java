package io.treegame.batch.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.format.Answers;
import io.treegame.format.Engine;
import io.treegame.query.Outcome;
import io.treegame.query.QuerySettings;
import io.treegame.query.Rejection;
import io.treegame.query.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads a file as the batch job does. It returns each answer as JSON, and each rejection as
 * "code@line message".
 */
public final class FileResults {
  private FileResults() {}

  public static List<String> of(String file) {
    return of(file.getBytes(UTF_8), Integer.MAX_VALUE, 1 << 20);
  }

  static List<String> of(byte[] file, int bytesPerRead, int maxBytes) {
    return of(InputFormat.AUTO, file, bytesPerRead, maxBytes);
  }

  /** Delivers the file in reads of the given size. */
  static List<String> of(InputFormat format, byte[] file, int bytesPerRead, int maxBytes) {
    List<String> results = new ArrayList<>();
    read(format, file, bytesPerRead, QuerySettings.withLimit(maxBytes), results);
    return results;
  }

  /** Adds to the results, so that those before a failure can be seen. */
  public static void read(
      InputFormat format,
      byte[] file,
      int bytesPerRead,
      QuerySettings settings,
      List<String> results) {
    var stream =
        new ByteArrayInputStream(file) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            return super.read(into, offset, Math.min(length, bytesPerRead));
          }
        };
    Input input = new Input(stream, format, settings, false);
    Engine engine = Answers.engine(settings);
    Chunk chunk = new Chunk(settings);
    try {
      for (boolean more = true; more; ) {
        chunk.reset(Source.file("test"));
        more = input.fill(chunk);
        for (int i = 0; i < chunk.count(); i++) {
          Outcome outcome = chunk.solve(i, engine);
          results.add(
              outcome instanceof Rejection rejection
                  ? rejection.code().label() + "@" + chunk.line(i) + " " + rejection.message()
                  : Answers.json(outcome));
        }
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
