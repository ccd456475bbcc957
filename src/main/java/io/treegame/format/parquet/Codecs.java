package io.treegame.format.parquet;

import com.github.luben.zstd.Zstd;
import io.treegame.output.Slice;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/**
 * Compresses and decompresses pages. parquet-java's own codecs are not used, because they need
 * Hadoop.
 */
final class Codecs {
  private static final int GZIP_BUFFER_BYTES = 1 << 16;

  private Codecs() {}

  /**
   * Compresses the pages of results. It uses snappy, because every reader of Parquet supports that.
   */
  static final class SnappyCompressor implements BytesInputCompressor {
    @Override
    public BytesInput compress(BytesInput page) throws IOException {
      return BytesInput.from(Snappy.compress(page.toInputStream().readAllBytes()));
    }

    @Override
    public CompressionCodecName getCodecName() {
      return CompressionCodecName.SNAPPY;
    }

    @Override
    public void release() {}
  }

  /**
   * Decompresses a page into {@code room}, and throws an unchecked exception if it does not fill
   * that exactly.
   */
  static void decompress(CompressionCodec codec, byte[] packed, Slice room) throws IOException {
    byte[] into = room.bytes();
    int at = room.from();
    int length = room.length();
    long unpacked =
        switch (codec) {
          case UNCOMPRESSED -> fill(room, new ByteArrayInputStream(packed));
          case GZIP ->
              fill(room, new GZIPInputStream(new ByteArrayInputStream(packed), GZIP_BUFFER_BYTES));
          case ZSTD -> Zstd.decompressByteArray(into, at, length, packed, 0, packed.length);
          // Snappy's native code writes as many bytes as the data says, whatever room there is.
          case SNAPPY ->
              Snappy.uncompressedLength(packed) == length
                  ? Snappy.uncompress(packed, 0, packed.length, into, at)
                  : -1;
          case LZ4_RAW ->
              LZ4Factory.safeInstance()
                  .safeDecompressor()
                  .decompress(packed, 0, packed.length, into, at, length);
          default ->
              throw new UnsupportedOperationException(
                  "is compressed with " + codec + "; write it with snappy, zstd, gzip or LZ4_RAW");
        };
    if (unpacked != length) {
      throw new IllegalArgumentException("a page has another size than its header says");
    }
  }

  private static int fill(Slice room, InputStream page) throws IOException {
    try (page) {
      int count = page.readNBytes(room.bytes(), room.from(), room.length());
      return page.read() < 0 ? count : -1;
    }
  }
}
