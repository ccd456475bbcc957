package io.treegame.format.spi;

import io.treegame.output.Slice;
import java.nio.ByteBuffer;

/** What a schema registry's clients put before a value: a zero byte, and the schema's id. */
public final class RegistryFrame {
  public static final int BYTES = 1 + Integer.BYTES;

  private RegistryFrame() {}

  public static byte[] of(int schemaId) {
    return ByteBuffer.allocate(BYTES).put((byte) 0).putInt(schemaId).array();
  }

  public static boolean starts(Slice value) {
    return value.at(0) == 0 && value.length() >= BYTES;
  }

  /** Returns whether JSON follows the frame. It is then read without a schema. */
  public static boolean holdsJson(Slice value) {
    int first = starts(value) ? value.skip(BYTES).strip().at(0) : 0;
    return first == '{' || first == '[';
  }

  public static SchemaId schemaId(Slice value) {
    return SchemaId.of(ByteBuffer.wrap(value.bytes()).getInt(value.from() + 1));
  }
}
