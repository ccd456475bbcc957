package io.treegame.batch.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.format.Answers;
import io.treegame.generate.QueryGenerator;
import io.treegame.generate.TreeShape;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import net.jpountz.lz4.LZ4BlockOutputStream;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.commons.io.function.IOFunction;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyFramedOutputStream;
import org.xerial.snappy.SnappyHadoopCompatibleOutputStream;
import org.xerial.snappy.SnappyOutputStream;

/** A binary file gets one rejection, however much of its queries shows, and text stays text. */
class BinaryFilesTest {
  private static final String JSON = "{\"root\":[1,2,3],\"x\":2}";

  @ParameterizedTest
  @CsvSource({"1, 3", "1, 99", "2, 11", "7, 5", "500, 11", "500, 99", "3, 9999"})
  void aCompressionThatIsNotReadIsNamed(int count, int nodes) throws IOException {
    byte[] lines = lines(count, nodes);
    assertNamed(pack(lines, SnappyHadoopCompatibleOutputStream::new), "snappy data in Hadoop's");
    assertNamed(pack(lines, SnappyFramedOutputStream::new), "framed snappy");
    assertNamed(pack(lines, SnappyOutputStream::new), "snappy-java's");
    assertNamed(Snappy.compress(lines), "raw snappy");
    assertNamed(pack(lines, LZ4FrameOutputStream::new), "lz4 -d");
    assertNamed(pack(lines, LZ4BlockOutputStream::new), "lz4-java's");
    assertNamed(pack(lines, DeflaterOutputStream::new), "zlib");
    byte[] lz4 = LZ4Factory.safeInstance().fastCompressor().compress(lines);
    ByteBuffer hadoop = ByteBuffer.allocate(8 + lz4.length).putInt(lines.length).putInt(lz4.length);
    assertNamed(hadoop.put(lz4).array(), "lz4 data in Hadoop's");
  }

  @Test
  void theMarkOfUtf16DecidesHoweverTheBytesArrive() {
    byte[] file = ("\377\376a\n" + JSON + "\n").getBytes(ISO_8859_1);
    assertThat(FileResults.of(file, 1, 1000))
        .isEqualTo(FileResults.of(file, 1000, 1000))
        .noneMatch(result -> result.contains("blueWins"));
  }

  @ParameterizedTest
  @CsvSource({
    "894c5a4f000d0a1a0a, lzop",
    "1f9d90, .Z file",
    "4f52430a, ORC",
    "52434601, RCFile",
    "53455106, SequenceFile",
    "4152524f57310000, Arrow",
    "504152451500, encrypted Parquet",
    "53514c69746520666f726d6174203300, SQLite",
    "11223344556677884455434b4000, DuckDB",
    "800495, pickle",
    "934e554d505901, NumPy",
    "894844460d0a1a0a, HDF5",
    "5047434f50590aff0d0a00, COPY",
    "5047444d5001, pg_dump",
    "d0cf11e0a1b11ae1, Excel",
    "255044462d312e340a, PDF",
    "ffd8ffe0, JPEG",
    "0102030405fe0a, binary data",
  })
  void textAfterABinaryHeaderIsNotRead(String header, String name) {
    String start = new String(HexFormat.of().parseHex(header), ISO_8859_1);
    assertNamed((start + "\1\n" + (JSON + "\n").repeat(9)).getBytes(ISO_8859_1), name);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 11, 99})
  void recordsWithALengthBeforeThemAreBinaryData(int nodes) throws IOException {
    List<String> lines = new String(lines(50, nodes), UTF_8).lines().map(s -> s + "\n").toList();
    assertNamed(each(lines, DataOutputStream::writeUTF), "binary data");
    assertNamed(
        each(
            lines,
            (out, line) -> {
              out.writeInt(line.length());
              out.writeBytes(line);
            }),
        "binary data");
    assertNamed(
        each(lines, (out, line) -> out.writeBytes("\nM" + line.strip() + "\20\1")), "binary data");
    ByteArrayOutputStream serialized = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(serialized)) {
      out.writeObject(lines);
    }
    assertNamed(serialized.toByteArray(), "binary data");
  }

  @Test
  void aLogSegmentAndUtf32AreNamed() {
    SimpleRecord record = new SimpleRecord(lines(3, 3));
    ByteBuffer log = MemoryRecords.withRecords(7L, Compression.NONE, record, record).buffer();
    byte[] segment = new byte[log.remaining()];
    log.get(segment);
    assertNamed(segment, "Kafka log segment");
    for (String charset : List.of("UTF-32LE", "UTF-32BE")) {
      assertNamed(JSON.getBytes(Charset.forName(charset)), "UTF-32");
      assertNamed(("\ufeff" + JSON).getBytes(Charset.forName(charset)), "UTF-32");
    }
  }

  /** Q stands for a query. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "\0\0\0\0\1Q\n\0\0\0\0\nQ\n",
        "\0\0\0\1\0Q\n\0\0\1\2\3Q\n",
        "\0\0\0\0{Q\n\0\0\0\0{Q\n",
        "Q\0\0\0\0\nQ\n\0\0\0\0\0\0\0\0",
        "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\nQ\nQ",
        "\1\nQ\nQ\n\32",
        "# caf\351 \7\nQ\nQ\n",
        "Q\n\1\2\3\4\5\6\377\376\375\1\2\3\4\5\6\377\376\375\1\2\3\4\5\6\1\2\3\4\5\6\1\2\3\4\nQ",
        "C\364te;root;x\n\351;[1,2,3];2\n\1;[1,2,3];2\n",
        "a;root;x\n\1\2\3;[1,2,3];2\n\1\2\3;[1,2,3];2\n",
        "ORCID,root,x\n\1,\"[1,2,3]\",2\n,\"[1,2,3]\",2\n",
        "PARENT;root;x\n\351;[1,2,3];2\n\1;[1,2,3];2\n",
      })
  void textWithOddBytesIsStillAnswered(String file) {
    for (int bytesPerRead : List.of(1, 9999)) {
      assertThat(FileResults.of(file.replace("Q", JSON).getBytes(ISO_8859_1), bytesPerRead, 999))
          .filteredOn(Answers.json(JSON)::equals)
          .hasSize(2);
    }
  }

  private static void assertNamed(byte[] file, String name) {
    assertThat(FileResults.of(file, 1 << 20, 1 << 20))
        .singleElement()
        .asString()
        .contains("malformed@1 this is", name);
  }

  private static byte[] lines(int count, int nodes) {
    QueryGenerator generator = new QueryGenerator(nodes, TreeShape.RANDOM, 1);
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    for (int i = 0; i < count; i++) {
      lines.writeBytes(generator.next());
      lines.write('\n');
    }
    return lines.toByteArray();
  }

  private static byte[] pack(byte[] bytes, IOFunction<OutputStream, OutputStream> codec)
      throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (OutputStream out = codec.apply(file)) {
      out.write(bytes);
    }
    return file.toByteArray();
  }

  private static byte[] each(List<String> lines, IOBiConsumer<DataOutputStream, String> writer)
      throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    for (String line : lines) {
      writer.accept(new DataOutputStream(file), line);
    }
    return file.toByteArray();
  }
}
