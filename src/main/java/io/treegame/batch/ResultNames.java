package io.treegame.batch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Names the result file of each input within an output folder. */
final class ResultNames {
  private static final String COMPRESSION =
      "\\.(?:gz|gzip|bz2|bzip2|xz|zst|zstd|snappy|deflate|lz4|lz4raw|lz4hadoop|br|brotli|lzo)";

  /**
   * The extensions of an input's format and compression. Spark puts the compression first for
   * Parquet ({@code .snappy.parquet}), and last for text ({@code .csv.gz}).
   */
  private static final Pattern EXTENSIONS =
      Pattern.compile(
          "(?i)(?<=[^/])(?:(?:%1$s)?\\.(?:parquet|parq|pq|avro)|\\.(?:jsonl?|ndjson|csv|tsv|txt|md))?(?:%1$s)*\\z"
              .formatted(COMPRESSION));

  private ResultNames() {}

  /** Returns the path of the input's results, relative to the output folder. */
  static String of(InputFile file, Format format) {
    return EXTENSIONS.matcher(file.relativeName()).replaceFirst(format.extension);
  }

  /**
   * Refuses a run whose results would land among its inputs, or would need the same name.
   *
   * @param root the real path of the output folder
   */
  static void requireApart(Listing inputs, Path root, Format format) throws IOException {
    requireOutside(inputs, root);
    if (inputs.reachesInto(root)) {
      throw new UnusableFileException(
          "an input is inside the output folder " + root + "; write to another folder");
    }
    // A folder within the output may be a link to anywhere.
    Map<Path, Path> realFolders = new HashMap<>();
    Map<Path, InputFile> taken = new LinkedHashMap<>();
    for (InputFile file : inputs.files()) {
      if (file.isPipe() || file.isStandardInput()) {
        throw new UnusableFileException(
            "--output-dir needs files or folders, which it can read again, but "
                + file.shownName()
                + " is a stream; use -o");
      }
      Path result = root.resolve(of(file, format));
      Path folder = Objects.requireNonNull(result.getParent());
      Path realFolder = realFolders.get(folder);
      if (realFolder == null) {
        realFolder = Listing.realPath(folder);
        realFolders.put(folder, realFolder);
      }
      Path real = realFolder.resolve(result.getFileName());
      requireOutside(inputs, real);
      InputFile other = taken.put(real, file);
      if (other != null) {
        throw clash(other, file, real);
      }
    }
    for (var result : taken.entrySet()) {
      for (Path above = result.getKey().getParent(); above != null; above = above.getParent()) {
        InputFile other = taken.get(above);
        if (other != null) {
          throw clash(other, result.getValue(), above);
        }
      }
    }
  }

  private static void requireOutside(Listing inputs, Path real) throws UnusableFileException {
    if (inputs.surrounds(real)) {
      throw new UnusableFileException(
          "the output " + real + " is inside an input, or is one; write to another folder");
    }
  }

  private static UnusableFileException clash(InputFile one, InputFile other, Path result) {
    return new UnusableFileException(
        "%s and %s both need the name %s for their results; rename one, or solve them apart"
            .formatted(one.name(), other.name(), result));
  }
}
