package io.treegame.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/** Turns an input's bytes into UTF-8. Its first bytes decide how, never its name. */
final class Decoder {
  /** The input is plainly no text. The message says what it is. */
  static final class ForeignFileException extends Exception {
    private static final long serialVersionUID = 1;

    ForeignFileException(String what) {
      super("this is " + what + "; expected queries as JSON, text or CSV, plain or in gzip");
    }
  }

  private static final String GZIP = "\037\213";
  private static final String UTF_8_MARK = "\357\273\277";
  private static final int HEAD_BYTES = 8192;
  private static final int MAX_GZIP_LAYERS = 2;

  private static final List<Map.Entry<String, String>> SIGNATURES =
      List.of(
          Map.entry("PK\3\4", "a workbook or another ZIP archive (save a sheet as CSV)"),
          Map.entry("\320\317\021\340", "a workbook or another Office file (save a sheet as CSV)"),
          Map.entry("\211PNG", "a PNG picture"),
          Map.entry("\377\330\377", "a JPEG picture"),
          Map.entry("GIF8", "a GIF picture"),
          Map.entry("%PDF-", "a PDF document"),
          Map.entry("{\\rtf", "an RTF document (save it as plain text)"),
          Map.entry("PAR1", "a Parquet file"),
          Map.entry("(\265/\375", "a zstd archive"),
          Map.entry("\3757zXZ", "an xz archive"),
          Map.entry("\377\376\0\0", "UTF-32 (save it as UTF-8)"),
          Map.entry("\0\0\376\377", "UTF-32 (save it as UTF-8)"),
          Map.entry(GZIP, "gzip inside gzip inside gzip"));

  private Decoder() {}

  static InputStream open(InputStream in) throws IOException, ForeignFileException {
    String head = readHead(in);
    if (head.isEmpty()) {
      // A terminal that has signalled its end would wait for another one.
      return InputStream.nullInputStream();
    }
    for (int layer = 0; layer < MAX_GZIP_LAYERS && head.startsWith(GZIP); layer++) {
      in = new Gunzip(resume(head, in));
      head = readHead(in);
    }
    for (Map.Entry<String, String> signature : SIGNATURES) {
      if (head.startsWith(signature.getKey())) {
        throw new ForeignFileException(signature.getValue());
      }
    }
    Charset wide = utf16(head);
    if (wide != null) {
      boolean hasMark = head.charAt(0) >= '\376';
      return new Utf16Stream(resume(hasMark ? head.substring(2) : head, in), wide);
    }
    if (head.startsWith("ustar", 257)) {
      throw new ForeignFileException("a tar archive");
    }
    if (isBinary(head)) {
      throw new ForeignFileException("binary data");
    }
    return resume(head.startsWith(UTF_8_MARK) ? head.substring(UTF_8_MARK.length()) : head, in);
  }

  /** Returns one byte a character. It waits for no more than a typed line would bring. */
  private static String readHead(InputStream in) throws IOException {
    byte[] bytes = new byte[HEAD_BYTES];
    int length = 0;
    while (length < 8 && (length == 0 || bytes[length - 1] != '\n')) {
      int count = in.read(bytes, length, bytes.length - length);
      if (count < 0) {
        break;
      }
      length += count;
    }
    return new String(bytes, 0, length, ISO_8859_1);
  }

  private static InputStream resume(String head, InputStream rest) {
    return new SequenceInputStream(new ByteArrayInputStream(head.getBytes(ISO_8859_1)), rest);
  }

  /** Without a byte order mark, the zero half of each ASCII character gives it away. */
  private static @Nullable Charset utf16(String head) {
    if (head.startsWith("\377\376") || hasZerosAt(1, head)) {
      return UTF_16LE;
    }
    return head.startsWith("\376\377") || hasZerosAt(0, head) ? UTF_16BE : null;
  }

  private static boolean hasZerosAt(int parity, String head) {
    int length = Math.min(head.length(), 16);
    for (int i = 0; i < length; i++) {
      if ((head.charAt(i) == 0) != (i % 2 == parity)) {
        return false;
      }
    }
    return length >= 8;
  }

  /** A few stray bytes, or any sign of a query, leave the verdict to each line. */
  private static boolean isBinary(String head) {
    int controls = 0;
    for (int i = 0; i < head.length(); i++) {
      controls += head.charAt(i) < '\t' ? 1 : 0;
    }
    return head.length() >= 256
        && controls > head.length() / 100
        && !head.matches("(?is).*(\"(root|tree)\"|root ?=|\\[\\d++, ?(\\d|null)).*");
  }

  /** The JDK's reader can take a cut-off or slowly piped series of members for a whole file. */
  private static final class Gunzip extends FilterInputStream {
    Gunzip(InputStream packed) throws IOException {
      super(unpack(packed));
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      try {
        return in.read(into, offset, length);
      } catch (IOException failure) {
        throw damaged(failure);
      }
    }

    private static InputStream unpack(InputStream packed) throws IOException {
      try {
        return GzipCompressorInputStream.builder()
            .setInputStream(packed)
            .setDecompressConcatenated(true)
            .get();
      } catch (IOException failure) {
        throw damaged(failure);
      }
    }

    private static IOException damaged(IOException failure) {
      String cause =
          failure instanceof EOFException ? "cut off" : "damaged (" + failure.getMessage() + ")";
      return new IOException("the gzip data is " + cause, failure);
    }
  }
}
