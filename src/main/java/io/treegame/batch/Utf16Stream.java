package io.treegame.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;

/** Reads UTF-16 as UTF-8, handing on what has arrived without waiting for more. */
final class Utf16Stream extends InputStream {
  private final Reader reader;
  private final CharsetEncoder encoder = UTF_8.newEncoder();
  private final CharBuffer chars = CharBuffer.allocate(1 << 16);
  private final ByteBuffer bytes = ByteBuffer.allocate(3 << 16).limit(0);

  Utf16Stream(InputStream in, Charset charset) {
    reader = new InputStreamReader(in, charset);
  }

  @Override
  public int read() throws IOException {
    return fill() ? bytes.get() & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, bytes.remaining());
    bytes.get(into, offset, count);
    return count;
  }

  private boolean fill() throws IOException {
    while (!bytes.hasRemaining()) {
      if (reader.read(chars) < 0) {
        return false;
      }
      // Half a surrogate pair stays behind until its other half has been read.
      encoder.encode(chars.flip(), bytes.clear(), false);
      chars.compact();
      bytes.flip();
    }
    return true;
  }
}
