package io.treegame.bench;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.treegame.avro.Query;
import io.treegame.avro.Result;
import io.treegame.format.spi.RegistryFrame;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.avro.util.ClassSecurityValidator;
import tools.jackson.databind.json.JsonMapper;

/**
 * The queries and results as framed Avro, through the classes that Avro's compiler generates. It
 * runs a stand-in for a schema registry that knows the two schemas.
 */
final class AvroRecords implements Records {
  static {
    // Avro creates only objects of classes that it is told to trust.
    ClassSecurityValidator.setGlobal(
        type -> type.getPackageName().equals(Query.class.getPackageName()));
  }

  private static final int FRAME_BYTES = RegistryFrame.BYTES;
  private static final int QUERY_ID = 1;
  private static final int RESULT_ID = 2;

  /** Avro writes a small number n as the byte 2n. The id's third type is string. */
  private static final byte STRING_BRANCH = 2 * 2;

  private static final DatumReader<Query> QUERY_READER = new SpecificDatumReader<>(Query.class);
  private static final DatumWriter<Query> QUERY_WRITER = new SpecificDatumWriter<>(Query.class);
  private static final DatumReader<Result> RESULT_READER = new SpecificDatumReader<>(Result.class);
  private static final DatumWriter<Result> RESULT_WRITER = new SpecificDatumWriter<>(Result.class);

  private final Queries queries;
  private final HttpServer registry =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  /** For each distinct query, the fields after its id. Encoding each anew would slow the load. */
  private final List<byte[]> tails;

  AvroRecords(Queries queries) throws IOException {
    this.queries = queries;
    tails = IntStream.range(0, queries.distinct()).mapToObj(this::encodeTail).toList();
    registry.createContext("/", AvroRecords::serve);
    registry.start();
  }

  /** The textbook peer's step from a query to its result. It reuses the reader and the writer. */
  static byte[] answer(byte[] value) {
    Query query = decode(value, QUERY_READER);
    List<Object> root = query.getRoot();
    Textbook.Answer answer =
        Textbook.solve(
            query.getId().toString(),
            root.size(),
            index -> toInt(root.get(index)),
            query.getN(),
            toInt(query.getX()));
    Result result = new Result();
    result.setId(answer.id());
    result.setN(answer.n());
    result.setX((long) answer.x());
    result.setY((long) answer.y());
    result.setRed(answer.red());
    result.setBlue(answer.blue());
    result.setBlueWins(answer.blueWins());
    return encode(result, RESULT_ID, RESULT_WRITER);
  }

  @Override
  public byte[] value(int record) {
    byte[] text = Queries.key(record);
    byte[] tail = tails.get(record % tails.size());
    ByteBuffer out = ByteBuffer.allocate(FRAME_BYTES + 2 + text.length + tail.length);
    out.put((byte) 0).putInt(QUERY_ID).put(STRING_BRANCH).put((byte) (2 * text.length));
    return out.put(text).put(tail).array();
  }

  @Override
  public void requireResult(int record, byte[] value) {
    Result result = decode(value, RESULT_READER);
    queries.requireAnswer(
        record,
        new Textbook.Answer(
            result.getId().toString(),
            result.getN(),
            toInt(result.getX()),
            toInt(result.getY()),
            result.getRed(),
            result.getBlue(),
            result.getBlueWins()));
  }

  @Override
  public List<String> arguments() {
    return List.of(
        "--set=schema.registry.url=http://127.0.0.1:" + registry.getAddress().getPort(),
        "--set=output.format=avro");
  }

  @Override
  public void close() {
    registry.stop(0);
  }

  private byte[] encodeTail(int id) {
    Textbook.Query parsed = Textbook.parse(queries.query(id));
    Query query = new Query();
    query.setRoot(
        Arrays.stream(parsed.root())
            .<Object>map(node -> node == null ? null : Long.valueOf(node))
            .toList());
    query.setN(parsed.n());
    query.setX((long) parsed.x());
    byte[] value = encode(query, QUERY_ID, QUERY_WRITER);
    // The first byte after the frame is the null id.
    return Arrays.copyOfRange(value, FRAME_BYTES + 1, value.length);
  }

  private static int toInt(Object node) {
    return node == null ? 0 : ((Long) node).intValue();
  }

  private static <T> T decode(byte[] value, DatumReader<T> reader) {
    try {
      int length = value.length - FRAME_BYTES;
      return reader.read(
          null, DecoderFactory.get().binaryDecoder(value, FRAME_BYTES, length, null));
    } catch (IOException broken) {
      throw new UncheckedIOException(broken);
    }
  }

  private static <T> byte[] encode(T datum, int schemaId, DatumWriter<T> writer) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.writeBytes(ByteBuffer.allocate(FRAME_BYTES).putInt(1, schemaId).array());
    try {
      writer.write(datum, EncoderFactory.get().directBinaryEncoder(bytes, null));
    } catch (IOException impossibleInMemory) {
      throw new UncheckedIOException(impossibleInMemory);
    }
    return bytes.toByteArray();
  }

  /** The job asks for two things: the queries' schema by its id, and the id of the results'. */
  private static void serve(HttpExchange exchange) throws IOException {
    Map<String, Object> reply =
        exchange.getRequestMethod().equals("GET")
            ? Map.of("schema", Query.getClassSchema().toString())
            : Map.of("id", RESULT_ID);
    byte[] body = JsonMapper.shared().writeValueAsBytes(reply);
    try (exchange) {
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
