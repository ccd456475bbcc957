package io.treegame.batch.read;

import java.io.IOException;

/** Finds the queries in an input of one format. */
interface FormatReader {
  /**
   * Reads one query into the chunk, or skips something that is not a query. It reads no further
   * than it must, so that a query on a pipe is answered as soon as it is complete.
   */
  void readNext(Chunk chunk) throws IOException;

  /** Reports what the end of the input has left unfinished. */
  default void finish(Chunk chunk) {}
}
