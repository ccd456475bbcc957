package io.treegame.batch;

import io.treegame.output.ByteBuilder;
import io.treegame.output.UserText;
import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import org.jspecify.annotations.Nullable;

/** Standard output, or a file that is replaced only once all of it has been written. */
public final class Destination implements Closeable {
  /**
   * The process that reads the output has closed the pipe, as {@code head} does. This is not
   * treated as a failure.
   */
  public static final class ClosedPipeException extends IOException {
    private static final long serialVersionUID = 1;
  }

  private static final Path STANDARD_OUTPUT = Path.of("/dev/stdout");

  private final String name;
  private final Path target;
  private final @Nullable Path tempFile;
  private final FileOutputStream stream;

  private Destination(String name, Path target, @Nullable Path tempFile, FileOutputStream stream) {
    this.name = name;
    this.target = target;
    this.tempFile = tempFile;
    this.stream = stream;
  }

  public static Destination standardOutput() {
    return new Destination(
        "standard output", STANDARD_OUTPUT, null, new FileOutputStream(FileDescriptor.out));
  }

  /**
   * Opens the file, or standard output for null or "-". It refuses a target that is also an input.
   */
  public static Destination open(@Nullable Path file, Inputs inputs) throws IOException {
    boolean standard = file == null || file.toString().equals("-");
    Path target = file == null || standard ? STANDARD_OUTPUT : file;
    if (inputs.include(target)) {
      throw new UnusableFileException(
          (standard ? "standard output" : target) + " is also an input; write to another file");
    }
    return standard ? standardOutput() : open(target);
  }

  public static Destination open(Path file) throws UnusableFileException {
    try {
      if (Files.isDirectory(file)) {
        throw new IOException("it is a folder");
      }
      boolean exists = Files.exists(file);
      if (exists && (!Files.isRegularFile(file) || file.equals(STANDARD_OUTPUT))) {
        return new Destination(
            file.toString(), file, null, new FileOutputStream(file.toFile(), true));
      }
      Path target = exists ? file.toRealPath() : file.toAbsolutePath();
      Path tempFile =
          target.resolveSibling(".treegame-" + Long.toHexString(System.nanoTime()) + ".part");
      Files.createFile(tempFile).toFile().deleteOnExit();
      FileOutputStream stream = new FileOutputStream(tempFile.toFile());
      if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
        Files.setPosixFilePermissions(tempFile, Files.getPosixFilePermissions(target));
      }
      return new Destination(file.toString(), target, tempFile, stream);
    } catch (IOException failure) {
      throw new UnusableFileException(
          "cannot write " + file + ": " + UnusableFileException.reason(failure));
    }
  }

  /** Returns whether {@link #complete} would replace a file that exists. */
  public boolean replacesFile() {
    return tempFile != null && Files.exists(target);
  }

  /** Returns whether the output is held back until {@link #complete}. */
  public boolean isAtomic() {
    return tempFile != null;
  }

  public void write(ByteBuilder bytes) throws IOException {
    try {
      bytes.writeTo(stream);
    } catch (IOException failure) {
      throw isPipe() ? new ClosedPipeException() : cannotWrite(failure);
    }
  }

  /**
   * Renames the temporary file to the target, atomically. Without this call the output is
   * discarded.
   */
  public void complete() throws IOException {
    if (tempFile != null) {
      try {
        stream.getFD().sync();
        Files.move(tempFile, target, StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException failure) {
        throw cannotWrite(failure);
      }
    }
  }

  @Override
  public void close() throws IOException {
    if (tempFile != null) {
      stream.close();
      Files.deleteIfExists(tempFile);
    }
  }

  /** Checks the file type, because the text of a "Broken pipe" error depends on the locale. */
  private boolean isPipe() throws IOException {
    if (!Files.exists(target)) {
      return false;
    }
    int fileType = (Integer) Files.getAttribute(target, "unix:mode") >> 12;
    int pipe = 1;
    int socket = 12;
    return fileType == pipe || fileType == socket;
  }

  private IOException cannotWrite(IOException failure) {
    return new IOException(
        "cannot write " + UserText.printable(name) + ": " + UnusableFileException.reason(failure),
        failure);
  }
}
