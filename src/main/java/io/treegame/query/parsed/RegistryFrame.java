package io.treegame.query.parsed;

import java.nio.ByteBuffer;

/** What a schema registry's clients put before a value: a zero byte, and the schema's id. */
public final class RegistryFrame {
  public static final int BYTES = 1 + Integer.BYTES;

  private RegistryFrame() {}

  public static byte[] of(int schemaId) {
    return ByteBuffer.allocate(BYTES).put((byte) 0).putInt(schemaId).array();
  }

  /** Returns the id in the frame that starts at this index. */
  public static int schemaId(byte[] bytes, int from) {
    return ByteBuffer.wrap(bytes).getInt(from + 1);
  }
}
