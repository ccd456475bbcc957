package io.treegame.format.avro;

import io.treegame.output.UserText;
import io.treegame.query.InvalidQueryException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.MemoryLimitException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** The compressions of a container's blocks. Unlike Avro's own codecs, these stop at a limit. */
enum BlockCodec {
  NULL,
  DEFLATE,
  SNAPPY,
  ZSTANDARD,
  BZIP2,
  XZ;

  /**
   * The decompressor may use this many times the limit of a block. xz allocates its whole
   * dictionary, of 8 MB by default, however small the block is.
   */
  private static final int DICTIONARY_PER_LIMIT = 3;

  static BlockCodec named(String name) {
    for (BlockCodec codec : values()) {
      if (codec.label().equals(name)) {
        return codec;
      }
    }
    throw InvalidQueryException.malformed(
        "the Avro codec %s is not read; use null, deflate, snappy, zstandard, bzip2 or xz"
            .formatted(UserText.excerpt(name)));
  }

  static IOException tooLarge(String what) {
    return new IOException(
        what + " needs more memory than treegame can spare; raise its heap with JAVA_OPTS=-Xmx");
  }

  byte[] unpack(byte[] packed, int limit) throws IOException {
    byte[] bytes;
    try {
      bytes =
          switch (this) {
            case NULL -> packed;
            case DEFLATE -> inflate(packed, limit);
            case SNAPPY -> unsnap(packed, limit);
            case ZSTANDARD -> readAll(open("zstd", packed, limit), limit);
            case BZIP2, XZ -> readAll(open(label(), packed, limit), limit);
          };
    } catch (MemoryLimitException dictionary) {
      bytes = null;
    } catch (IOException damaged) {
      throw new IOException("the " + label() + " data of a block is damaged", damaged);
    }
    if (bytes == null) {
      throw tooLarge("unpacking a block");
    }
    return bytes;
  }

  private String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static InputStream open(String name, byte[] packed, int limit) throws IOException {
    return new CompressorStreamFactory(true, limit / 1024 * DICTIONARY_PER_LIMIT)
        .createCompressorInputStream(name, new ByteArrayInputStream(packed));
  }

  private static byte @Nullable [] readAll(InputStream unpacked, int limit) throws IOException {
    try (unpacked) {
      byte[] bytes = unpacked.readNBytes(limit);
      return unpacked.read() < 0 ? bytes : null;
    }
  }

  private static byte @Nullable [] inflate(byte[] packed, int limit) throws IOException {
    Inflater headless = new Inflater(true);
    try {
      return readAll(
          new InflaterInputStream(new ByteArrayInputStream(packed), headless, 8192), limit);
    } finally {
      headless.end();
    }
  }

  /** The data starts with its unpacked size, and is followed by a checksum. */
  private static byte @Nullable [] unsnap(byte[] packed, int limit) throws IOException {
    int length = packed.length - Integer.BYTES;
    if (length <= 0) {
      throw new IOException("no checksum");
    }
    int size = Snappy.uncompressedLength(packed, 0, length);
    if (size < 0 || size > limit) {
      return null;
    }
    byte[] bytes = new byte[size];
    Snappy.uncompress(packed, 0, length, bytes, 0);
    CRC32 checksum = new CRC32();
    checksum.update(bytes);
    if ((int) checksum.getValue() != ByteBuffer.wrap(packed).getInt(length)) {
      throw new IOException("wrong checksum");
    }
    return bytes;
  }
}
