package io.treegame.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/**
 * The file in an output folder that lists the result files which treegame wrote, and what each was
 * made from. A rerun uses it to skip unchanged inputs, and to remove only its own files.
 *
 * <p>A line is added before its result file appears, so a killed run leaves no file that is not
 * listed. A line may therefore describe a file that never appeared, and it counts only if the file
 * has the line's checksum. At its end, a run rewrites the manifest with only the valid lines,
 * sorted by name, so that it is the same however often the run was interrupted.
 */
final class Manifest {
  private final Path file;
  private final Map<String, List<Entry>> earlier = new HashMap<>();
  private final Map<String, Entry> current = new TreeMap<>();

  /**
   * A result file.
   *
   * @param name its path within the folder
   * @param checksum the size and CRC-32C of its bytes
   * @param origin a digest of everything that decides its bytes: the input, the settings and the
   *     program's version
   * @param counts its {@link Tally}, as text
   */
  record Entry(String name, String checksum, String origin, String counts) {
    Entry(String name, String checksum, String origin, Tally tally) {
      this(
          name,
          checksum,
          origin,
          Stream.concat(
                  Stream.of(
                      tally.queries,
                      tally.rejected,
                      tally.tooLarge,
                      tally.withMoves,
                      tally.emptyRows),
                  tally.kept.stream().sorted().map(kept -> URLEncoder.encode(kept, UTF_8)))
              .map(String::valueOf)
              .collect(joining(" ")));
    }

    Tally tally() {
      String[] words = counts.split(" ", -1);
      Tally tally = new Tally();
      tally.queries = Long.parseLong(words[0]);
      tally.rejected = Long.parseLong(words[1]);
      tally.tooLarge = Long.parseLong(words[2]);
      tally.withMoves = Long.parseLong(words[3]);
      tally.emptyRows = Long.parseLong(words[4]);
      Stream.of(words).skip(5).forEach(kept -> tally.kept.add(URLDecoder.decode(kept, UTF_8)));
      return tally;
    }

    private String line() {
      return sealed(String.join(" ", URLEncoder.encode(name, UTF_8), checksum, origin, counts));
    }
  }

  Manifest(Path file) throws IOException {
    this.file = file;
    if (Files.exists(file)) {
      try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
        lines.forEach(this::load);
      }
    }
  }

  /** Returns the size and the CRC-32C of a file. */
  static String checksumOf(Path file) throws IOException {
    CRC32C crc = new CRC32C();
    long size = 0;
    try (InputStream in = Files.newInputStream(file)) {
      byte[] buffer = new byte[1 << 16];
      for (int count; (count = in.read(buffer)) >= 0; size += count) {
        crc.update(buffer, 0, count);
      }
    }
    return size + ":" + Long.toHexString(crc.getValue());
  }

  Set<String> earlierNames() {
    return earlier.keySet();
  }

  /** Returns what earlier runs have noted about a name. */
  List<Entry> earlier(String name) {
    return earlier.getOrDefault(name, List.of());
  }

  synchronized List<String> currentNames() {
    return List.copyOf(current.keySet());
  }

  /** Notes that an earlier entry still holds. */
  synchronized void confirm(Entry entry) {
    current.put(entry.name, entry);
  }

  synchronized void add(Entry entry) throws IOException {
    // The line break comes first, because a killed run may have left half a line.
    Files.writeString(file, "\n" + entry.line(), CREATE, APPEND);
    confirm(entry);
  }

  /** Replaces the file by one with the entries of this run. */
  synchronized void rewrite(Path tempFile) throws IOException {
    List<String> lines = current.values().stream().map(Entry::line).toList();
    Files.move(Files.write(tempFile, lines), file, StandardCopyOption.ATOMIC_MOVE);
  }

  private void load(String line) {
    String text = line.substring(0, Math.max(0, line.lastIndexOf(' ')));
    String[] words = text.split(" ", 4);
    if (words.length == 4 && line.equals(sealed(text))) {
      Entry entry = new Entry(URLDecoder.decode(words[0], UTF_8), words[1], words[2], words[3]);
      earlier.computeIfAbsent(entry.name, name -> new ArrayList<>(1)).add(entry);
    }
  }

  /** Ends a line with its own checksum, so that one that is cut off or damaged is not believed. */
  private static String sealed(String text) {
    CRC32C crc = new CRC32C();
    crc.update(text.getBytes(ISO_8859_1));
    return text + " " + Long.toHexString(crc.getValue());
  }
}
