package io.treegame.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.query.Answerer;
import io.treegame.query.Answers;
import io.treegame.query.Layout;
import io.treegame.query.QuerySettings;
import io.treegame.query.Result;
import io.treegame.query.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/**
 * What the batch job makes of a file: each answer as JSON, each rejection as "code@line message".
 */
final class Found {
  private Found() {}

  static List<String> in(String file) {
    return in(file.getBytes(UTF_8), Integer.MAX_VALUE, 1 << 20);
  }

  /** The file arrives so many bytes at a time, but without pauses. */
  static List<String> in(byte[] file, int bytesARead, int maxBytes) {
    var stream =
        new ByteArrayInputStream(file) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            return super.read(
                into,
                offset,
                pos == 0
                    ? Math.min(length, Math.max(16, bytesARead))
                    : Math.min(length, bytesARead));
          }

          @Override
          public synchronized int available() {
            return 1;
          }
        };
    QueryFinder finder = new QueryFinder(stream, maxBytes);
    Answerer answerer = Answers.answerer(new QuerySettings(maxBytes, Layout.LEVEL));
    Chunk chunk = new Chunk(maxBytes);
    List<String> results = new ArrayList<>();
    try {
      for (boolean more = true; more; ) {
        chunk.reset(Source.file("test"));
        more = finder.findMore(chunk);
        for (int i = 0; i < chunk.count(); i++) {
          Result result = chunk.answer(i, answerer);
          results.add(
              result.error() == null
                  ? Answers.json(result)
                  : result.error().label() + "@" + chunk.line(i) + " " + result.message());
        }
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return results;
  }
}
