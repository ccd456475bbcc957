package io.treegame.output;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Room on disk for what should not be held in memory. */
public final class TempFiles {
  private TempFiles() {}

  /** Returns the folder that {@code java.io.tmpdir} names. */
  public static Path systemFolder() {
    return Path.of(System.getProperty("java.io.tmpdir"));
  }

  /**
   * Opens a new file that is deleted when it is closed. On Unix it loses its name as it is opened,
   * so even a killed process leaves nothing behind.
   */
  public static FileChannel openNameless(Path folder) throws IOException {
    Path file = Files.createTempFile(folder, ".treegame-", ".part");
    return FileChannel.open(file, READ, WRITE, DELETE_ON_CLOSE);
  }
}
