package io.treegame.batch.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.compress.MemoryLimitException;
import org.apache.commons.compress.archivers.ArchiveException;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Decompresses an input and converts it to UTF-8. It goes by the content, never by a file name. */
final class Unpacker {
  private static final int HEAD_BYTES = 8192;

  /** How many times an input may need decoding. Nothing is decoded further after UTF-16. */
  private static final int MAX_LAYERS = 3;

  private static final Set<String> COMPRESSIONS = Set.of("gz", "bzip2", "xz", "zstd");

  /** Bytes that plain text does not have: control characters, or the mark of UTF-16. */
  private static final Pattern NOT_PLAIN = Pattern.compile("[\0-\10\37]|^" + TextSigns.UTF16_MARK);

  /** A start that is no ordinary text, or that of a format which may have no control character. */
  private static final Pattern ODD_START =
      Pattern.compile("(?s).{0,7}[^ -~\t\r\n]|%PDF-|\\([ld]p0");

  enum Content {
    TEXT,
    AVRO,
    PARQUET
  }

  /** What an input holds. {@code layers} is 0 if the stream has the input's own bytes. */
  record Unpacked(Content content, InputStream stream, int layers) {}

  private Unpacker() {}

  /** Opens the input. Unpacking xz may take up to a third of the heap. */
  static Unpacked open(InputStream in) throws IOException {
    return open(in, 0, (int) Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 3 / 1024));
  }

  /** A file of a few bytes can ask xz for a dictionary of any size, so {@code xzKb} limits it. */
  private static Unpacked open(InputStream in, int layers, int xzKb) throws IOException {
    // The head is the first bytes, with one character for each byte. Reading stops as soon as it
    // shows the format, so that a pipe need not deliver all HEAD_BYTES before the first answer.
    String head = "";
    byte[] bytes = new byte[HEAD_BYTES];
    int count = 0;
    while (count >= 0 && head.length() < HEAD_BYTES && !isEnough(head)) {
      count = in.read(bytes, head.length(), HEAD_BYTES - head.length());
      head = new String(bytes, 0, head.length() + Math.max(count, 0), ISO_8859_1);
    }
    InputStream start = streamOf(head.replaceFirst("^\357\273\277", ""));
    // After Ctrl-D, a terminal would wait for another one if it were read again.
    InputStream whole = count < 0 ? start : new SequenceInputStream(start, in);
    boolean isPlain = !NOT_PLAIN.matcher(head).find();
    if (isPlain && !ODD_START.matcher(head).lookingAt()) {
      return new Unpacked(Content.TEXT, whole, layers);
    }
    if (head.matches(TextSigns.UTF16_MARK)) {
      return new Unpacked(Content.TEXT, InputStream.nullInputStream(), layers);
    }
    String compression = isPlain ? null : compressionOf(head);
    if (compression != null && layers < MAX_LAYERS) {
      int innerKb = compression.equals("xz") ? xzKb / 8 : xzKb;
      return open(decompress(whole, compression, xzKb), layers + 1, innerKb);
    }
    if (!isPlain && (head.startsWith("PAR1") || head.startsWith("Obj\1"))) {
      return new Unpacked(head.startsWith("PAR1") ? Content.PARQUET : Content.AVRO, whole, layers);
    }
    String format = Signatures.nameOf(head);
    format = format == null && !isPlain ? archiveOf(head) : format;
    if (format != null) {
      throw notText(format);
    }
    if (isPlain || TextSigns.isText(head)) {
      return new Unpacked(Content.TEXT, whole, layers);
    }
    Charset utf16 = layers < MAX_LAYERS ? utf16Of(head) : null;
    if (utf16 == null || !TextSigns.isUtf16(head, utf16)) {
      throw notText("binary data, or text that is not in UTF-8 or UTF-16");
    }
    var text = ReaderInputStream.builder().setReader(new InputStreamReader(whole, utf16));
    return open(text.setCharset(UTF_8).get(), MAX_LAYERS, 0);
  }

  private static boolean isEnough(String head) {
    return NOT_PLAIN.matcher(head).find()
        ? compressionOf(head) != null
            || head.startsWith("Obj\1")
            || (head.endsWith("\n") && TextSigns.isText(head))
        // One byte could be the first half of a line end in UTF-16.
        : head.length() > 1 && (head.contains("\n") || head.contains("\r"));
  }

  private static @Nullable String compressionOf(String head) {
    try {
      String name = CompressorStreamFactory.detect(streamOf(head));
      return COMPRESSIONS.contains(name) ? name : null;
    } catch (CompressorException notCompressed) {
      return null;
    }
  }

  private static @Nullable String archiveOf(String head) {
    try {
      String name = ArchiveStreamFactory.detect(streamOf(head));
      return name.matches("zip|jar")
          ? "an Excel workbook or another ZIP archive (save a sheet as CSV)"
          : "a " + name + " archive (unpack it first)";
    } catch (ArchiveException noArchive) {
      return null;
    }
  }

  /**
   * Borrows Jackson's detection of encodings, which goes by the byte order mark or by zero bytes.
   * Jackson reads through a Reader only if the bytes are not UTF-8, and that Reader names the
   * charset.
   */
  private static @Nullable Charset utf16Of(String head) {
    try (JsonParser parser =
        new JsonFactory().createParser(ObjectReadContext.empty(), streamOf(head))) {
      return parser.streamReadInputSource() instanceof InputStreamReader reader
          ? Charset.forName(reader.getEncoding())
          : null;
    } catch (JacksonException unknownEncoding) {
      return null;
    }
  }

  private static InputStream decompress(InputStream packed, String name, int limitKb)
      throws IOException {
    try {
      return new ProxyInputStream(
          new CompressorStreamFactory(true, limitKb).createCompressorInputStream(name, packed)) {
        @Override
        protected void handleIOException(IOException failure) throws IOException {
          throw damaged(name, failure);
        }
      };
    } catch (CompressorException failure) {
      throw damaged(name, failure);
    }
  }

  private static IOException damaged(String compression, IOException failure) {
    String name = compression.equals("gz") ? "gzip" : compression;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof MemoryLimitException limit) {
        return new IOException(
            "the %s data needs %d MB to unpack, which is more than treegame can spare; raise its heap (-Xmx), or unpack it first"
                .formatted(name, limit.getMemoryNeededInKb() >> 10));
      }
      // zstd's own limit is a window of 128 MB, outside the heap.
      if (String.valueOf(cause.getMessage()).contains("too much memory")) {
        return new IOException(
            "the " + name + " data needs over 128 MB to unpack; unpack it first");
      }
    }
    return new IOException("the " + name + " data is damaged or cut off", failure);
  }

  private static WrongFormatException notText(String what) {
    return new WrongFormatException(
        "this is " + what + "; expected queries as JSON, text, CSV, Avro or Parquet");
  }

  static ByteArrayInputStream streamOf(String head) {
    return new ByteArrayInputStream(head.getBytes(ISO_8859_1));
  }
}
