package io.treegame.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.StringJoiner;
import tools.jackson.databind.json.JsonMapper;

/** The queries and the results by {@code treegame.proto}, whose field numbers this repeats. */
final class ProtobufRecords {
  private static final List<String> RESULT_FIELDS =
      List.of("id", "source", "n", "x", "y", "red", "blue", "blueWins");

  /** For each distinct query, the fields after its id. */
  private final byte[][] tails;

  ProtobufRecords(Queries queries) throws IOException {
    tails = new byte[queries.distinct()][];
    for (int i = 0; i < tails.length; i++) {
      tails[i] = encodeTail(JsonMapper.shared().readValue(queries.query(i), Textbook.Query.class));
    }
  }

  byte[] query(int id) {
    byte[] text = Queries.key(id);
    byte[] tail = tails[id % tails.length];
    byte[] head = {1 << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED, (byte) text.length};
    return ByteBuffer.allocate(head.length + text.length + tail.length)
        .put(head)
        .put(text)
        .put(tail)
        .array();
  }

  /** Returns a result as JSON, which it may be already. */
  static byte[] asJson(byte[] result) {
    if (result[0] == '{') {
      return result;
    }
    StringJoiner json = new StringJoiner(",", "{", "}");
    try {
      for (var in = CodedInputStream.newInstance(result); !in.isAtEnd(); ) {
        // The number of a field for a text is 20 higher.
        String name = RESULT_FIELDS.get(WireFormat.getTagFieldNumber(in.readTag()) % 20 - 1);
        Object value =
            switch (name) {
              case "id" -> '"' + in.readString() + '"';
              case "blueWins" -> in.readBool();
              default -> in.readInt32();
            };
        json.add('"' + name + "\":" + value);
      }
    } catch (IOException broken) {
      throw new UncheckedIOException(broken);
    }
    return json.toString().getBytes(UTF_8);
  }

  private static byte[] encodeTail(Textbook.Query query) throws IOException {
    ByteArrayOutputStream nodes = new ByteArrayOutputStream();
    CodedOutputStream packed = CodedOutputStream.newInstance(nodes);
    for (Integer node : query.root()) {
      packed.writeInt32NoTag(node == null ? 0 : node);
    }
    packed.flush();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    CodedOutputStream out = CodedOutputStream.newInstance(bytes);
    out.writeByteArray(3, nodes.toByteArray());
    out.writeInt32(5, query.n());
    out.writeInt64(6, query.x());
    out.flush();
    return bytes.toByteArray();
  }
}
