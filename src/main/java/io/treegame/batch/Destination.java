package io.treegame.batch;

import io.treegame.output.ByteBuilder;
import io.treegame.output.TempFiles;
import io.treegame.output.UserText;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Standard output, or a file that is replaced only once all of it has been written. */
public final class Destination extends OutputStream {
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
   * Opens the file, or standard output for null or "-". It refuses a target that is also an input,
   * or would be one in the next run.
   */
  public static Destination open(@Nullable Path file, Inputs inputs) throws IOException {
    boolean standard = file == null || file.toString().equals("-");
    Path target = file == null || standard ? STANDARD_OUTPUT : file;
    if (inputs.listing().includes(target)) {
      throw new UnusableFileException(
          (standard ? "standard output" : target) + " is also an input; write to another file");
    }
    if (!standard && inputs.listing().wouldInclude(target)) {
      throw new UnusableFileException(
          target
              + " is in an input folder, so the next run would read it; write it elsewhere, or"
              + " start its name with _");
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
      String prefix =
          ".treegame-" + Integer.toHexString(String.valueOf(target.getFileName()).hashCode()) + "-";
      deleteAbandoned(folderOf(target), prefix + "*.part");
      Path tempFile = target.resolveSibling(prefix + Long.toHexString(System.nanoTime()) + ".part");
      Files.createFile(tempFile).toFile().deleteOnExit();
      Destination destination = through(tempFile, target, file.toString());
      destination.markAsInUse();
      return destination;
    } catch (IOException failure) {
      throw new UnusableFileException(
          "cannot write " + file + ": " + UnusableFileException.reason(failure));
    }
  }

  /** Opens a temporary file that is to take the place of the target, with its permissions. */
  static Destination through(Path tempFile, Path target, String name) throws IOException {
    FileOutputStream stream = new FileOutputStream(tempFile.toFile());
    if (Files.isRegularFile(target)
        && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
      Files.setPosixFilePermissions(tempFile, Files.getPosixFilePermissions(target));
    }
    return new Destination(name, target, tempFile, stream);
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
    bytes.writeTo(this);
  }

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte});
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      stream.write(bytes, offset, length);
    } catch (IOException failure) {
      throw isPipe() ? new ClosedPipeException() : cannotWrite(name, failure);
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
        throw cannotWrite(name, failure);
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

  /** Returns a folder for data that is about as large as the output. */
  Path spoolFolder() {
    return tempFile == null ? TempFiles.systemFolder() : folderOf(tempFile);
  }

  /**
   * Locks the temporary file, so that {@link #deleteAbandoned} in another run leaves it alone. The
   * operating system drops the lock when this process dies, even by SIGKILL.
   */
  private void markAsInUse() {
    try {
      stream.getChannel().tryLock();
    } catch (IOException noLocksHere) {
      // This file system has no locks. Other runs then cannot lock the file either, so they do not
      // delete it.
    }
  }

  /** Deletes the temporary files of runs that were killed. */
  private static void deleteAbandoned(Path folder, String glob) {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, glob)) {
      for (Path file : files) {
        try (FileChannel channel = FileChannel.open(file)) {
          if (channel.tryLock(0, Long.MAX_VALUE, true) != null) {
            Files.delete(file);
          }
        }
      }
    } catch (IOException notOurs) {
      // What another user has left behind does not hinder this run.
    }
  }

  private static Path folderOf(Path file) {
    return Objects.requireNonNull(file.getParent());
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

  static IOException cannotWrite(String name, IOException failure) {
    return new IOException(
        UserText.printable("cannot write " + name + ": " + UnusableFileException.reason(failure)),
        failure);
  }
}
