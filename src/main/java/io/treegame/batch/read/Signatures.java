package io.treegame.batch.read;

import static io.treegame.batch.read.Unpacker.streamOf;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes binary formats that treegame does not read, so that the rejection can name the format
 * and say what to do. A {@code head} is a file's first bytes, as a string with one character for
 * each byte.
 */
final class Signatures {
  private static final int LONG_START_BYTES = 1000;

  private static final String UNPACK = " (unpack it first)";
  private static final String HADOOP = " (unpack it with hadoop fs -text)";
  private static final String EXPORT = " (export the table as Parquet or CSV)";

  private static final List<Map.Entry<Predicate<String>, String>> FORMATS =
      List.of(
          format("\377\6\0\0sNaPpY", "framed snappy data" + UNPACK),
          format("\202SNAPPY\0", "snappy data in snappy-java's framing" + UNPACK),
          format("\4\"M\30|\2!L\30", "lz4 data (unpack it with lz4 -d)"),
          format("LZ4Block[\20-\57]", "lz4 data in lz4-java's framing" + UNPACK),
          format("\211LZO\0", "lzop data (unpack it with lzop -d)"),
          format(
              "x[\1^\234\332]", "zlib data, such as Hadoop's .deflate (unpack it with pigz -dz)"),
          format("\37\235", "a .Z file (unpack it with uncompress)"),
          format("]\0\0[\0-\377]{2}(?:\377{8}|.{5}\0{3})", "lzma data (unpack it with xz -d)"),
          format("ORC(?:\n|.{0,2}[\0-\10])", "an ORC file" + EXPORT),
          format("RCF\1|SEQ.{2}org.apache.hadoop.hive.ql.io.RCFile", "a Hive RCFile" + EXPORT),
          format("SEQ[\1-\6]", "a Hadoop SequenceFile" + HADOOP),
          format("ARROW1\0|FEA1\0|\377{4}.{2}\0\0", "Arrow or Feather data" + EXPORT),
          format("PARE.{0,3}\0", "an encrypted Parquet file (write it without encryption)"),
          format("SQLite format 3\0", "an SQLite database" + EXPORT),
          format(".{8}DUCK.\0", "a DuckDB database" + EXPORT),
          format("\200(?:[\2\3][\\](}cX]|[\4\5]\225)|\\([ld]p0\n", "a Python pickle" + EXPORT),
          format("\223NUMPY", "a NumPy .npy file" + EXPORT),
          format("\211HDF\r\n", "an HDF5 file" + EXPORT),
          format("PGCOPY\n\377", "a binary COPY of Postgres (use FORMAT csv, HEADER)"),
          format("PGDMP\1", "a pg_dump archive" + EXPORT),
          format("\320\317\21\340", "an old Excel workbook or Office file (save a sheet as CSV)"),
          format("%PDF-\\d", "a PDF document"),
          format("\211PNG", "a PNG picture"),
          format("\377\330\377", "a JPEG picture"),
          format("GIF8[79]a|RIFF.{4}WEBP|II\\*\0|MM\0\\*|BM.{4}\0{4}", "a picture"),
          format(
              "\377\376\0\0|\0\0\376\377|(?:[\t-~]\0{3}){4}|(?:\0{3}[\t-~]){4}",
              "text in UTF-32 (save it as UTF-8)"),
          // A batch starts with its offset, its size, the leader's epoch and the version 2.
          format(
              "\0{3}.{5}\0.{3}(?:\0.{3}|\377{4})\2",
              "a Kafka log segment (read its topic with treegame stream)"),
          Map.entry(
              head -> isHadoop(head, SnappyCompressorInputStream::new),
              "snappy data in Hadoop's framing" + HADOOP),
          Map.entry(
              head -> isHadoop(head, BlockLZ4CompressorInputStream::new),
              "lz4 data in Hadoop's framing" + HADOOP),
          Map.entry(Signatures::isSnappy, "raw snappy data" + UNPACK));

  private Signatures() {}

  static @Nullable String nameOf(String head) {
    return FORMATS.stream()
        .filter(format -> format.getKey().test(head))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(null);
  }

  /** Hadoop puts the unpacked and the packed size before each block. */
  private static boolean isHadoop(String head, IOFunction<InputStream, InputStream> codec) {
    if (!head.matches("(?s)[\0-\3].{3}[\0-\3].{4,}")) {
      return false;
    }
    ByteBuffer sizes = ByteBuffer.wrap(head.getBytes(ISO_8859_1));
    String block = head.substring(8, Math.min(head.length(), 8 + sizes.getInt(4)));
    return unpacks(block, sizes.getInt(0), codec);
  }

  private static boolean isSnappy(String head) {
    try (var sized = new SnappyCompressorInputStream(streamOf(head))) {
      return unpacks(head, sized.getSize(), SnappyCompressorInputStream::new);
    } catch (IOException | IllegalArgumentException noSize) {
      return false;
    }
  }

  /**
   * Recognizes a compression that has no signature, by trying to unpack the bytes. A little text
   * can unpack by chance. So the bytes must either unpack to exactly the declared size, or be many
   * and grow when unpacked, as the start of a larger file does.
   */
  private static boolean unpacks(
      String bytes, int size, IOFunction<InputStream, InputStream> codec) {
    ByteArrayInputStream packed = streamOf(bytes);
    int count = 0;
    try (InputStream unpacked = codec.apply(packed)) {
      while (unpacked.read() >= 0) {
        count++;
      }
    } catch (IOException | IllegalArgumentException cutOffOrOther) {
      // The data is either cut off or in another format. The counts below tell which.
    }
    boolean isLongStart = bytes.length() > LONG_START_BYTES && count > bytes.length();
    return packed.available() == 0 && count > 0 && (count == size || isLongStart);
  }

  private static Map.Entry<Predicate<String>, String> format(String regex, String name) {
    Pattern pattern = Pattern.compile(regex, Pattern.DOTALL);
    return Map.entry(head -> pattern.matcher(head).lookingAt(), name);
  }
}
