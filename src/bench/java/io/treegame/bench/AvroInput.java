package io.treegame.bench;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import tools.jackson.databind.json.JsonMapper;

/** The queries as framed Avro, and a stand-in for a schema registry that knows their one schema. */
final class AvroInput implements AutoCloseable {
  private static final int SCHEMA_ID = 1;

  /** Avro writes a small number n as the byte 2n. The id's third type is string. */
  private static final byte STRING_BRANCH = 2 * 2;

  final Schema schema =
      new Schema.Parser().parse(Bench.HOME.resolve("schemas/query.avsc").toFile());
  private final HttpServer registry =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  /** For each distinct query, the fields after its id. */
  private final byte[][] tails;

  AvroInput(Queries queries) throws IOException {
    tails = new byte[queries.distinct()][];
    for (int i = 0; i < tails.length; i++) {
      tails[i] = encodeTail(JsonMapper.shared().readValue(queries.query(i), Textbook.Query.class));
    }
    registry.createContext("/", this::answer);
    registry.start();
  }

  String registryUrl() {
    return "http://127.0.0.1:" + registry.getAddress().getPort();
  }

  byte[] query(int id) {
    byte[] text = Queries.key(id);
    byte[] tail = tails[id % tails.length];
    ByteBuffer out = ByteBuffer.allocate(7 + text.length + tail.length);
    out.put((byte) 0).putInt(SCHEMA_ID).put(STRING_BRANCH).put((byte) (2 * text.length));
    return out.put(text).put(tail).array();
  }

  @Override
  public void close() {
    registry.stop(0);
  }

  private byte[] encodeTail(Textbook.Query query) throws IOException {
    GenericRecord record =
        new GenericRecordBuilder(schema)
            .set(
                "root",
                Arrays.stream(query.root())
                    .map(node -> node == null ? null : Long.valueOf(node))
                    .toList())
            .set("n", query.n())
            .set("x", (long) query.x())
            .build();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    BinaryEncoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
    new GenericDatumWriter<GenericRecord>(schema).write(record, encoder);
    // The first byte is the null id.
    return Arrays.copyOfRange(bytes.toByteArray(), 1, bytes.size());
  }

  private void answer(HttpExchange exchange) throws IOException {
    boolean isKnown = exchange.getRequestURI().getPath().equals("/schemas/ids/" + SCHEMA_ID);
    byte[] body =
        JsonMapper.shared()
            .writeValueAsBytes(
                isKnown ? Map.of("schema", schema.toString()) : Map.of("error_code", 40403));
    try (exchange) {
      exchange.sendResponseHeaders(isKnown ? 200 : 404, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
