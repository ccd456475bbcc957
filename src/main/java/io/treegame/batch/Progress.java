package io.treegame.batch;

import io.treegame.batch.read.Input;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** How far the reading of all inputs has come. It is thread-safe. */
public final class Progress {
  private final int totalFiles;
  private final long totalBytes;
  private final Set<Input> open = new HashSet<>();
  private int filesDone;
  private long queries;
  private long bytesOfEnded;
  private long bytesUnread;

  Progress(List<InputFile> files) {
    totalFiles = files.size();
    totalBytes =
        files.stream().anyMatch(InputFile::isPipe)
            ? -1
            : files.stream().mapToLong(InputFile::size).sum();
  }

  synchronized void start(Input input) {
    open.add(input);
  }

  synchronized void addQueries(int count) {
    queries += count;
  }

  synchronized void end(InputFile file, Input input) {
    open.remove(input);
    filesDone++;
    bytesOfEnded += Math.max(file.size(), input.bytesRead());
  }

  /** Counts a file as done without reading it, because it is unchanged or cannot be opened. */
  synchronized void endUnread(InputFile file) {
    filesDone++;
    bytesUnread += Math.max(file.size(), 0);
  }

  /** Returns the size of all inputs together, or -1 if one of them is a pipe or a terminal. */
  long totalBytes() {
    return totalBytes;
  }

  synchronized long queriesRead() {
    return queries;
  }

  synchronized long bytesRead() {
    return bytesOfEnded + open.stream().mapToLong(Input::bytesRead).sum();
  }

  synchronized long bytesDone() {
    return bytesRead() + bytesUnread;
  }

  /** Returns a line for the log, after so many seconds of work. */
  synchronized String line(double seconds) {
    String share = totalBytes > 0 ? Math.min(100, 100 * bytesDone() / totalBytes) + "% of " : "";
    return String.format(
        Locale.ROOT,
        "%,d of %,d %s, %,d %s, %s%,.1f MB, %,.0f queries/s",
        filesDone,
        totalFiles,
        totalFiles == 1 ? "file" : "files",
        queries,
        queries == 1 ? "query" : "queries",
        share,
        (totalBytes > 0 ? totalBytes : bytesDone()) / 1e6,
        queries / seconds);
  }
}
