package io.treegame.format.avro;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.treegame.batch.read.Chunk;
import io.treegame.batch.read.FileResults;
import io.treegame.batch.read.Input;
import io.treegame.batch.read.InputFormat;
import io.treegame.format.Answers;
import io.treegame.format.spi.Container;
import io.treegame.query.QuerySettings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.commons.io.input.BrokenInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Avro's own library writes the files. Schemas and JSON have single quotes here. */
class AvroContainerTest {
  private static final String QUERY =
      record("Query", "id:'string'", "root:{'type':'array','items':'int'}", "x:['null','int']");
  private static final String ROW = "{'id':'q0','root':[1,2,3],'x':{'int':2}}";
  private static final int SYNC_BYTES = 16;

  @ParameterizedTest
  @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2", "xz"})
  void everyCodecIsReadAlsoFromAPipeAndInsideGzip(String codec) throws IOException {
    byte[] file = file(QUERY, codec, 4, rows(10));
    ByteArrayOutputStream gzip = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(gzip)) {
      out.write(file);
    }
    List<String> byteByByte = new ArrayList<>();
    FileResults.read(InputFormat.AUTO, file, 1, QuerySettings.DEFAULT, byteByByte);
    assertThat(answers(10))
        .isEqualTo(results(file))
        .isEqualTo(results(gzip.toByteArray()))
        .isEqualTo(byteByByte);
  }

  @Test
  void ourOwnSchemaIsRead() throws IOException {
    String schema = Files.readString(Path.of("schemas/query.avsc")).replace("'", "");
    String row =
        "{'id':{'string':'q0'},'root':[{'long':1},{'long':2},{'long':3}],'n':null,'x':{'long':2},"
            + "'y':null,'layout':null,'scores':null,'rules':null,'moves':null}";
    assertThat(results(file(schema, row))).isEqualTo(answers(1));
  }

  @Test
  void pathKeepStrictAndTheSizeLimitApplyToEachRow() throws IOException {
    String event = record("Event", "after:['null'," + QUERY + "]", "note:'string'");
    String good = "{'after':{'Query':" + ROW + "},'note':''}";
    String large = good.replace("''", "'" + "n".repeat(99) + "'");
    byte[] file = file(event, good, "{'after':null,'note':''}", large, good);
    String kept = answers(1).get(0).replace("}", ",\"kept\":{\"root\":[1,2,3]}}");
    assertThat(results(file, Answers.settings("/after", true, "root").withMaxBytes(50)))
        .satisfiesExactly(
            first -> assertThat(first).isEqualTo(kept),
            second -> assertThat(second).startsWith("missing_field@2"),
            third -> assertThat(third).startsWith("too_large@3"),
            fourth -> assertThat(fourth).isEqualTo(kept));
    assertThat(results(file).get(0)).contains("set query.path (--query-path) to /after");
    assertThat(results(file, Answers.settings("", true)).get(3)).contains("unknown field");
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 30_000})
  void smallBlocksAreGatheredAndAHugeOneIsSplit(int rowsInBlock) throws IOException {
    byte[] file = file(QUERY, "null", rowsInBlock, rows(20_000));
    Container container = open(file, 1 << 20);
    List<Integer> counts = new ArrayList<>();
    for (Container.Rows rows; (rows = container.next()) != null; ) {
      counts.add(rows.count());
    }
    assertThat(counts).hasSizeBetween(2, 3).allMatch(count -> count <= 2 * 8192);
    assertThat(results(file)).isEqualTo(answers(20_000));
  }

  @Test
  void rowsThatHaveArrivedDoNotWaitForMoreAndCanBeSent() throws IOException {
    InputStream silent = new BrokenInputStream(new AssertionError("waited for more"));
    var pipe = new SequenceInputStream(new ByteArrayInputStream(file(QUERY, ROW, ROW)), silent);
    Chunk chunk = new Chunk(QuerySettings.DEFAULT);
    new Input(pipe, InputFormat.AUTO, QuerySettings.DEFAULT, false).fill(chunk);
    assertThat(IntStream.range(0, chunk.count()).mapToObj(i -> chunk.copy(i).bytes()))
        .hasSize(2)
        .containsOnly("{\"id\":\"q0\",\"root\":[1,2,3],\"x\":2}".getBytes(UTF_8));
  }

  @Test
  void aFileThatIsCutOffFailsAfterItsWholeBlocks() throws IOException {
    byte[] file = file(QUERY, "null", 2, rows(4));
    int header = file(QUERY).length;
    int firstBlock = file(QUERY, "null", 2, rows(2)).length;
    for (int length = 4; length < file.length; length++) {
      byte[] cut = Arrays.copyOf(file, length);
      List<String> expected = answers(length < firstBlock ? 0 : 2);
      if (length == header || length == firstBlock) {
        assertThat(results(cut)).isEqualTo(expected);
      } else {
        assertFails(cut, "the file is cut off", expected);
      }
    }
  }

  @Test
  void damageBetweenTheRowsEndsTheFile() throws IOException {
    byte[] file = file(QUERY, "snappy", 2, rows(4));
    assertFails(flip(file, file.length - 1), "row 2, a block has the wrong sync", answers(2));
    assertFails(flip(file, file.length - SYNC_BYTES - 1), "snappy data", answers(2));
    assertFails(join(file, "Other".getBytes(UTF_8)), "neither a block", answers(4));
    assertFails(join(file, new byte[] {2, -2, -1, -1, -1, 127}), "-Xmx", answers(4));
    assertFails(withCount(0, rows(2)), "claims 0 rows", List.of());
    assertFails(withCount(63, rows(2)), "claims 63 rows", List.of());
  }

  @Test
  void anEmptyBlockDoesNotEndTheFile() throws IOException {
    byte[] file = file(QUERY, ROW);
    int header = file(QUERY).length;
    byte[] syncAndBlock = Arrays.copyOfRange(file, header - SYNC_BYTES, file.length);
    assertThat(results(join(join(Arrays.copyOf(file, header), new byte[2]), syncAndBlock)))
        .isEqualTo(answers(1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2", "xz"})
  void aBlockThatIsTooLargeIsRefused(String codec) throws IOException {
    Container container = open(file(QUERY, codec, 9999, rows(2000)), 10_000);
    assertThatThrownBy(container::next).hasMessageContaining("more memory");
  }

  @Test
  void aBrokenRowCostsAtMostItsBlockAndEveryRowHasAResult() throws IOException {
    List<byte[]> rows = new ArrayList<>(rows(8));
    rows.set(1, flip(rows.get(1), 1));
    rows.set(4, flip(rows.get(4), rows.get(4).length - 2));
    List<String> results = results(file(QUERY, "null", 3, rows));
    assertThat(results.get(1)).contains("malformed@2", "not UTF-8");
    assertThat(results.get(4)).contains("malformed@5", "union index");
    assertThat(results.get(5)).contains("malformed@6", "row 5 of the same Avro block");
    List.of(0, 2, 3, 6, 7).forEach(i -> assertThat(results.get(i)).isEqualTo(answers(8).get(i)));
    assertThat(results(withCount(1, rows(2)))).singleElement().asString().contains("left over");
    assertThat(results(withCount(3, rows(2))).get(2)).contains("malformed@3", "cut off");
  }

  @Test
  void rowsCannotEachSpendTheBudgetOfTheirBlock() throws IOException {
    String nulls = record("Nulls", "a:{'type':'array','items':'null'}");
    String row = "{'a':[" + "null,".repeat(2000) + "null]}";
    byte[] bytes = encode(nulls, row);
    List<String> results = results(file(nulls, "null", 9999, Collections.nCopies(2000, bytes)));
    assertThat(results).hasSize(2000);
    assertThat(results.subList(1, 2000)).allMatch(result -> result.contains("more values"));
  }

  @Test
  void joinedFilesAreReadEachWithItsOwnSchemaAndCodec() throws IOException {
    String other = record("Other", "x:'long'", "tree:'string'", "id:'string'");
    byte[] second =
        file(other, "deflate", 1, List.of(encode(other, "{'x':2,'tree':'[1,2,3]','id':'q1'}")));
    assertThat(results(join(join(file(QUERY, ROW), file(other)), second))).isEqualTo(answers(2));
  }

  @Test
  void aBatchIsRejectedAsOne() throws IOException {
    String array = "{'type':'array','items':" + QUERY + "}";
    String wrapper = record("Batch", "queries:" + array);
    byte[] arrays = file(array, "[" + ROW + "]", "[]");
    assertThat(results(join(arrays, file(wrapper, "{'queries':[" + ROW + "]}"))))
        .hasSize(3)
        .allMatch(result -> result.contains("this row is a batch"));
  }

  @ParameterizedTest
  @CsvSource({
    "deflate, brotli!, codec \"brotli!\" is not read",
    "record, rekord, cannot be parsed"
  })
  void aHeaderThatIsOfNoUseGivesOneRejection(String word, String other, String message)
      throws IOException {
    String file = new String(file(QUERY, "deflate", 1, rows(3)), ISO_8859_1);
    assertThat(results(file.replace(word, other).getBytes(ISO_8859_1)))
        .singleElement()
        .asString()
        .contains("malformed@1", message.replace('"', '\''));
  }

  @Test
  void aChangedByteIsNeverABugAndLosesNoRowInSilence() throws IOException {
    Random random = new Random(1);
    for (String codec : List.of("null", "deflate", "snappy", "zstandard")) {
      byte[] file = file(QUERY, codec, 3, rows(6));
      for (int at = 4; at < file.length; at++) {
        byte[] changed = file.clone();
        changed[at] = (byte) random.nextInt();
        try {
          List<String> results = results(changed);
          assertThat(results).noneMatch(result -> result.startsWith("internal_error"));
          assertThat(results.size() == 6 || results.toString().contains("malformed")).isTrue();
        } catch (UncheckedIOException failure) {
          assertThat(failure).hasMessageContaining("Avro row");
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ['null','long']                                      | int64 kept
          'float'                                              | float kept
          {'type':'enum','name':'E','symbols':['a']}           | binary kept (STRING)
          {'type':'int','logicalType':'date'}                  | int32 kept (DATE)
          {'type':'string','logicalType':'date'}               | binary kept (STRING)
          {'type':'string','logicalType':'uuid'}               | fixed_len_byte_array(16) kept (UUID)
          {'type':'long','logicalType':'local-timestamp-micros'} | int64 kept (TIMESTAMP(MICROS,false))
          {'type':'bytes','logicalType':'decimal','precision':9,'scale':2} | binary kept (DECIMAL(9,2))
          'bytes'                                              |
          ['long','string']                                    |
          {'type':'array','items':'int'}                       |
          """)
  void aKeptFieldHasItsParquetType(String avro, String parquet) throws IOException {
    String inner = record("Inner", "user:" + avro, "other:'int'");
    byte[] file = file(record("Event", "after:['null'," + inner + "]", "user:'int'"));
    QuerySettings settings = Answers.settings("/after", false, "USER", "absent");
    assertThat(new AvroContainer(new ByteArrayInputStream(file), settings, 1 << 20).keptTypes())
        .isEqualTo(parquet == null ? Map.of() : Map.of("USER", "optional " + parquet + ";"));
  }

  private static void assertFails(byte[] file, String cause, List<String> before) {
    List<String> results = new ArrayList<>();
    assertThatThrownBy(
            () -> FileResults.read(InputFormat.AUTO, file, 1 << 20, QuerySettings.DEFAULT, results))
        .hasMessageContaining(cause);
    assertThat(results).isEqualTo(before);
  }

  private static Container open(byte[] file, int maxBlockBytes) throws IOException {
    return new AvroContainer(new ByteArrayInputStream(file), QuerySettings.DEFAULT, maxBlockBytes);
  }

  private static List<String> results(byte[] file) {
    return results(file, QuerySettings.DEFAULT);
  }

  private static List<String> results(byte[] file, QuerySettings settings) {
    List<String> results = new ArrayList<>();
    FileResults.read(InputFormat.AUTO, file, 1 << 20, settings, results);
    return results;
  }

  private static List<String> answers(int count) {
    String answer = Answers.json("{\"id\":\"q0\",\"root\":[1,2,3],\"x\":2}");
    return IntStream.range(0, count).mapToObj(i -> answer.replace("q0", "q" + i)).toList();
  }

  private static List<byte[]> rows(int count) throws IOException {
    byte[] tail = encode(QUERY, ROW.replace("q0", ""));
    List<byte[]> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      byte[] id = ("q" + i).getBytes(UTF_8);
      ByteBuffer row = ByteBuffer.allocate(id.length + tail.length).put((byte) (2 * id.length));
      rows.add(row.put(id).put(tail, 1, tail.length - 1).array());
    }
    return rows;
  }

  private static byte[] withCount(int count, List<byte[]> rows) throws IOException {
    byte[] file = file(QUERY, "null", rows.size(), rows);
    file[file(QUERY).length] = (byte) (2 * count);
    return file;
  }

  private static byte[] file(String schema, String... rows) throws IOException {
    List<byte[]> encoded = new ArrayList<>();
    for (String row : rows) {
      encoded.add(encode(schema, row));
    }
    return file(schema, "null", 99, encoded);
  }

  private static byte[] file(String schema, String codec, int rowsInBlock, List<byte[]> rows)
      throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (var out = new DataFileWriter<>(new GenericDatumWriter<>())) {
      out.setCodec(CodecFactory.fromString(codec)).setSyncInterval(1 << 20);
      out.create(parse(schema), file, "0123456789abcdef".getBytes(UTF_8));
      for (int i = 1; i <= rows.size(); i++) {
        out.appendEncoded(ByteBuffer.wrap(rows.get(i - 1)));
        if (i % rowsInBlock == 0) {
          out.sync();
        }
      }
    }
    return file.toByteArray();
  }

  private static byte[] encode(String schema, String json) throws IOException {
    Schema parsed = parse(schema);
    Object value =
        new GenericDatumReader<>(parsed)
            .read(null, DecoderFactory.get().jsonDecoder(parsed, json.replace('\'', '"')));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new GenericDatumWriter<>(parsed)
        .write(value, EncoderFactory.get().directBinaryEncoder(bytes, null));
    return bytes.toByteArray();
  }

  private static Schema parse(String schema) {
    return new Schema.Parser().parse(schema.replace('\'', '"'));
  }

  /** Each field is its name, a colon and its type. */
  private static String record(String name, String... fields) {
    List<String> all =
        Arrays.stream(fields)
            .map(f -> "{'name':'" + f.replaceFirst(":", "','type':") + "}")
            .toList();
    return "{'type':'record','name':'" + name + "','fields':" + all + "}";
  }

  private static byte[] flip(byte[] bytes, int at) {
    byte[] copy = bytes.clone();
    copy[at] ^= (byte) 0x80;
    return copy;
  }

  private static byte[] join(byte[] first, byte[] second) {
    return ByteBuffer.allocate(first.length + second.length).put(first).put(second).array();
  }
}
