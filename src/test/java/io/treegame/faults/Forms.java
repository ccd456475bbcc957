package io.treegame.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedOutputStream;
import io.treegame.registry.MockRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.EncoderFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The bytes of the workload's records. Of ten records, one each is Avro, Protobuf, in Connect's
 * envelope and in a JSON string. Those are all good single queries, and get the same result as
 * JSON.
 */
final class Forms implements AutoCloseable {
  private static final byte AVRO_ID = 1;
  private static final byte PROTOBUF_ID = 2;

  final MockRegistry registry = new MockRegistry();
  private final Schema avro = new Schema.Parser().parse(Path.of("schemas/query.avsc").toFile());
  private final GenericDatumWriter<GenericRecord> avroWriter = new GenericDatumWriter<>(avro);

  Forms() throws IOException {
    registry.add(AVRO_ID, "AVRO", avro.toString());
    registry.add(PROTOBUF_ID, "PROTOBUF", Files.readString(Path.of("schemas/treegame.proto")));
  }

  byte[] valueOf(int id) throws IOException {
    String json = Workload.query(id);
    return switch (id % 10) {
      case 2 -> asAvro(JsonMapper.shared().readTree(json));
      case 4 -> asProtobuf(JsonMapper.shared().readTree(json));
      case 6 -> ("{\"schema\":{\"type\":\"struct\"},\"payload\":" + json + "}").getBytes(UTF_8);
      case 8 -> JsonMapper.shared().writeValueAsBytes(json);
      default -> json.getBytes(UTF_8);
    };
  }

  @Override
  public void close() {
    registry.close();
  }

  private byte[] asAvro(JsonNode query) throws IOException {
    var root = query.get("root").valueStream().map(node -> node.isNull() ? null : node.asLong());
    GenericRecord record =
        new GenericRecordBuilder(avro)
            .set("id", query.get("id").asLong())
            .set("root", root.toList())
            .set("x", query.get("x").asLong())
            .build();
    ByteArrayOutputStream bytes = frame(AVRO_ID);
    avroWriter.write(record, EncoderFactory.get().directBinaryEncoder(bytes, null));
    return bytes.toByteArray();
  }

  private static byte[] asProtobuf(JsonNode query) throws IOException {
    ByteArrayOutputStream bytes = frame(PROTOBUF_ID);
    // The index of the schema's first message.
    bytes.write(0);
    // The trees are so small that each node takes one byte of the packed list.
    ByteArrayOutputStream root = new ByteArrayOutputStream();
    query.get("root").forEach(node -> root.write(node.isNull() ? 0 : node.asInt()));
    CodedOutputStream out = CodedOutputStream.newInstance(bytes, 64);
    out.writeInt64(2, query.get("id").asLong());
    out.writeByteArray(3, root.toByteArray());
    out.writeInt64(6, query.get("x").asLong());
    out.flush();
    return bytes.toByteArray();
  }

  private static ByteArrayOutputStream frame(byte schemaId) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.writeBytes(new byte[] {0, 0, 0, 0, schemaId});
    return bytes;
  }
}
