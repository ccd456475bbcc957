package io.treegame.batch;

import java.nio.file.Path;

/**
 * A file to read, or standard input.
 *
 * @param name the path as the user would write it, or "-"
 * @param relativeName its path within the folder that the user named, or just its file name
 * @param size its bytes, or -1 for a pipe or a terminal
 */
record InputFile(String name, String relativeName, long size) {
  static final String STANDARD_INPUT = "-";

  boolean isStandardInput() {
    return name.equals(STANDARD_INPUT);
  }

  boolean isPipe() {
    return size < 0;
  }

  Path path() {
    return Path.of(name);
  }

  /** Returns the name that results and messages show. */
  String shownName() {
    return isStandardInput() ? "stdin" : name;
  }
}
