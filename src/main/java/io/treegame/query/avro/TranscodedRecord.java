package io.treegame.query.avro;

import io.treegame.output.ByteBuilder;
import io.treegame.query.parsed.Transcoded;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.avro.io.BinaryData;

/** An Avro record with its JSON. It can cut queries out of its batch without decoding again. */
final class TranscodedRecord implements Transcoded {
  private final byte[] json;
  private final byte[] bytes;
  private final int from;
  private final int to;
  private final int[] bounds;

  /**
   * Takes ownership of the arrays.
   *
   * @param bounds where the batch's array starts, where each item starts and ends, and where the
   *     array ends; empty for a single query
   */
  TranscodedRecord(byte[] json, byte[] bytes, int from, int to, int[] bounds) {
    this.json = json;
    this.bytes = bytes;
    this.from = from;
    this.to = to;
    this.bounds = bounds;
  }

  @Override
  public byte[] json() {
    return json;
  }

  @Override
  public byte[] withOnly(BitSet indexes) {
    if (bounds.length == 0) {
      return Arrays.copyOfRange(bytes, from, to);
    }
    ByteBuilder out = new ByteBuilder().add(bytes, from, bounds[0]);
    if (!indexes.isEmpty()) {
      byte[] count = new byte[5];
      out.add(count, 0, BinaryData.encodeInt(indexes.cardinality(), count, 0));
      indexes.stream().forEach(i -> out.add(bytes, bounds[2 * i + 1], bounds[2 * i + 2]));
    }
    // A block of no items ends the array.
    return out.add('\0').add(bytes, bounds[bounds.length - 1], to).toArray();
  }
}
