package io.treegame.batch;

import io.treegame.batch.read.Chunk;
import io.treegame.batch.read.FoundQuery;
import io.treegame.query.QuerySettings;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** Reads the queries of the inputs without solving them. */
public final class QueryReader {
  private final Inputs inputs;
  private final Chunk chunk;

  public QueryReader(Inputs inputs, QuerySettings settings) {
    this.inputs = inputs;
    this.chunk = new Chunk(settings);
  }

  /** Returns the next queries, and blocks only until there is one. At the end there are none. */
  public List<FoundQuery> next() throws IOException {
    return inputs.fill(chunk)
        ? IntStream.range(0, chunk.count()).mapToObj(chunk::copy).toList()
        : List.of();
  }

  /** Returns whether an input is a pipe or a terminal, which can keep {@link #next} waiting. */
  public boolean mayWait() {
    return inputs.includePipe();
  }
}
