package io.treegame.batch.read;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import org.apache.commons.compress.compressors.xz.XZCompressorOutputStream;

/** Makes small xz files that ask for much memory. */
public final class Xz {
  // The block's header follows the stream's, and ends in its checksum.
  private static final int HEADER = 12;
  private static final int DICTIONARY = 16;
  private static final int CHECKSUM = 20;

  private Xz() {}

  /** Compresses the content, and then declares a dictionary of this size, a power of two. */
  public static byte[] declaring(int dictionaryBytes, byte[] content) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (var out = new XZCompressorOutputStream(packed)) {
      out.write(content);
    }
    byte[] file = packed.toByteArray();
    file[DICTIONARY] = (byte) (2 * (Integer.numberOfTrailingZeros(dictionaryBytes) - 12));
    CRC32 checksum = new CRC32();
    checksum.update(file, HEADER, CHECKSUM - HEADER);
    ByteBuffer.wrap(file)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(CHECKSUM, (int) checksum.getValue());
    return file;
  }
}
