package io.treegame.bench;

import java.util.List;

/** The queries as the values of records 0, 1, 2 and so on, and the check of their results. */
interface Records extends AutoCloseable {
  byte[] value(int record);

  void requireResult(int record, byte[] result);

  /** Returns the arguments with which treegame reads and writes this format. */
  default List<String> arguments() {
    return List.of();
  }

  @Override
  default void close() {}
}
