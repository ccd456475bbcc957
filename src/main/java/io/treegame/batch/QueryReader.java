package io.treegame.batch;

import io.treegame.batch.read.Chunk;
import io.treegame.batch.read.FoundQuery;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Reads the queries of the inputs in order, without solving them. */
public final class QueryReader {
  private QueryReader() {}

  /** Hands over the queries as soon as they have arrived. */
  public static void read(Inputs inputs, Consumer<List<FoundQuery>> receiver) throws IOException {
    Chunk chunk = new Chunk(inputs.options().settings());
    for (InputFile file : inputs.files()) {
      Inputs.Reading reading = inputs.open(file);
      boolean hadQueries = false;
      for (boolean more = true; more; ) {
        more = reading.fill(chunk);
        hadQueries |= chunk.count() > 0;
        receiver.accept(IntStream.range(0, chunk.count()).mapToObj(chunk::copy).toList());
      }
      if (!hadQueries) {
        inputs.warnOfNoQuery(file);
      }
    }
  }
}
