package io.treegame.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** The baseline that {@code solve} is compared with. It reads one line at a time, on one thread. */
public final class PlainFileSolver {
  private PlainFileSolver() {}

  public static void main(String[] args) throws IOException {
    try (BufferedReader in = Files.newBufferedReader(Path.of(args[0]));
        Writer out =
            new BufferedWriter(
                new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8), 1 << 16)) {
      for (String line; (line = in.readLine()) != null; ) {
        out.write(Textbook.answer(line));
        out.write('\n');
      }
    }
  }
}
