package io.treegame.format.protobuf;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.TextFormat;
import io.treegame.format.spi.SchemaFiles;
import java.io.UncheckedIOException;
import java.util.List;

/** Writes Protobuf values for tests, with the library's own serializer. */
public final class Protos {
  public static final String OWN = SchemaFiles.read(OwnSchema.FILE);

  private Protos() {}

  /** Returns the message with this name, which may be nested, as in Outer.Inner. */
  static Descriptor type(String schema, String name, String... imports) {
    String[] path = name.split("\\.", -1);
    Descriptor type = ProtoText.parse(schema, List.of(imports)).findMessageTypeByName(path[0]);
    return path.length == 1 ? type : type.findNestedTypeByName(path[1]);
  }

  /** Encodes a message that is given in Protobuf's text format. */
  public static byte[] encode(String schema, String name, String text, String... imports) {
    DynamicMessage.Builder message = DynamicMessage.newBuilder(type(schema, name, imports));
    try {
      TextFormat.merge(text, message);
    } catch (TextFormat.ParseException typo) {
      throw new UncheckedIOException(typo);
    }
    return message.build().toByteArray();
  }
}
