package io.treegame.batch;

import io.treegame.batch.read.Chunk;
import io.treegame.batch.read.Input;
import io.treegame.batch.read.InputFormat;
import io.treegame.output.UserText;
import io.treegame.query.QuerySettings;
import io.treegame.query.Source;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The input files of one {@code solve} command, which are read one after another. */
public final class Inputs {
  private static final String STANDARD_INPUT = "-";

  private final List<String> names;
  private final Options options;
  private final Consumer<String> warnings;
  private final AtomicLong bytesRead = new AtomicLong();
  private int opened;
  private @Nullable Open current;

  private boolean currentHadQueries;
  private long emptyRows;

  /**
   * How to read the inputs.
   *
   * @param withSource whether every answer names its file and line
   * @param isTyped whether standard input is a terminal
   */
  public record Options(
      InputFormat format, QuerySettings settings, boolean withSource, boolean isTyped) {}

  private record Open(String name, Source source, InputStream stream, Input input) {}

  /** Checks that every file can be read. No name, or "-", means standard input. */
  public Inputs(List<String> names, Options options, Consumer<String> warnings)
      throws UnusableFileException {
    this.names = names.isEmpty() ? List.of(STANDARD_INPUT) : names;
    this.options = options;
    this.warnings = warnings;
    if (names.indexOf(STANDARD_INPUT) != names.lastIndexOf(STANDARD_INPUT)) {
      throw new UnusableFileException("- comes twice, but standard input can be read only once");
    }
    for (String name : names) {
      if (!name.equals(STANDARD_INPUT)) {
        requireReadable(Path.of(name));
      }
    }
  }

  /** Returns the size of all inputs together, or -1 if one of them is a pipe or a terminal. */
  long totalBytes() {
    long total = 0;
    for (String name : names) {
      if (!Files.isRegularFile(pathOf(name))) {
        return -1;
      }
      total += pathOf(name).toFile().length();
    }
    return total;
  }

  /** Returns whether an input is a pipe or a terminal, whose end depends on another process. */
  public boolean includePipe() {
    return totalBytes() < 0;
  }

  long emptyRows() {
    return emptyRows;
  }

  long bytesRead() {
    return bytesRead.get();
  }

  public boolean includeStandardInput() {
    return names.contains(STANDARD_INPUT);
  }

  /** Returns whether the file is one of the inputs, under whatever name. */
  boolean include(Path file) throws IOException {
    for (String name : names) {
      Path input = pathOf(name);
      if (Files.isRegularFile(input)
          && Files.isRegularFile(file)
          && Files.isSameFile(input, file)) {
        return true;
      }
    }
    return false;
  }

  /** Puts the next queries into the chunk. Returns false when there are no more. */
  boolean fill(Chunk chunk) throws IOException {
    try {
      while (current != null || opened < names.size()) {
        Open input = current != null ? current : open(names.get(opened++));
        chunk.reset(input.source);
        current = input.input.fill(chunk) ? input : null;
        currentHadQueries |= chunk.count() > 0;
        if (current == null) {
          finish(input);
        }
        if (chunk.count() > 0) {
          return true;
        }
      }
      return false;
    } catch (IOException failure) {
      String name = displayName(names.get(opened - 1));
      throw new IOException(
          "cannot read " + UserText.printable(name) + ": " + UnusableFileException.reason(failure),
          failure);
    }
  }

  private Open open(String name) throws IOException {
    InputStream stream =
        name.equals(STANDARD_INPUT)
            ? new FileInputStream(FileDescriptor.in)
            : new FileInputStream(name);
    boolean typed = options.isTyped && name.equals(STANDARD_INPUT);
    String shown = displayName(name);
    currentHadQueries = false;
    return new Open(
        shown,
        options.withSource ? Source.namedFile(shown) : Source.file(shown),
        stream,
        new Input(new Counting(stream), options.format, options.settings, typed));
  }

  private void finish(Open input) throws IOException {
    input.stream.close();
    emptyRows += input.input.emptyRows();
    if (!currentHadQueries) {
      warnings.accept("found no query in " + UserText.printable(input.name));
    }
  }

  /**
   * Checks access without opening the file, because opening and closing a named pipe would
   * disconnect its writer.
   */
  private static void requireReadable(Path file) throws UnusableFileException {
    try {
      file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
      if (Files.isDirectory(file)) {
        throw new IOException("it is a folder");
      }
    } catch (IOException failure) {
      throw new UnusableFileException(
          "cannot open " + file + ": " + UnusableFileException.reason(failure));
    }
  }

  private static Path pathOf(String name) {
    return Path.of(name.equals(STANDARD_INPUT) ? "/dev/stdin" : name);
  }

  private static String displayName(String name) {
    return name.equals(STANDARD_INPUT) ? "stdin" : name;
  }

  private final class Counting extends FilterInputStream {
    Counting(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int count = in.read(into, offset, length);
      bytesRead.addAndGet(Math.max(count, 0));
      return count;
    }
  }
}
