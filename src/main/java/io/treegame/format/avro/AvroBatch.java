package io.treegame.format.avro;

import io.treegame.format.spi.Cursor;
import io.treegame.format.spi.Decoder;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** An Avro array of queries, which may be a field of a record. */
final class AvroBatch implements Decoder.Batch {
  private final Datum datum;
  private final Schema items;
  private final List<Schema.Field> laterFields;
  private final @Nullable Cursor beside;
  private final int arrayStart;
  private int arrayEnd;
  private int leftInBlock;

  /** Creates a batch. The datum must be positioned at the start of the array. */
  AvroBatch(Datum datum, Schema array, List<Schema.Field> laterFields, @Nullable Cursor beside) {
    this.datum = datum;
    this.laterFields = laterFields;
    this.beside = beside;
    items = array.getElementType();
    arrayStart = datum.at;
  }

  static void skip(List<Schema.Field> fields, Datum datum) {
    for (Schema.Field field : fields) {
      Cursor cursor = new AvroCursor(datum, field.schema());
      cursor.skip(cursor.next());
    }
  }

  @Override
  public @Nullable Slice next(@Nullable Slice previous) {
    datum.at = previous == null ? arrayStart : previous.to();
    if (leftInBlock == 0 && (leftInBlock = datum.readCount()) == 0) {
      arrayEnd = datum.at;
      skip(laterFields, datum);
      datum.expectEnd();
      return null;
    }
    leftInBlock--;
    return new Slice(datum.record.bytes(), datum.at, datum.record.to());
  }

  @Override
  public Cursor open(Slice rest) {
    datum.at = rest.from();
    return new AvroCursor(datum, items);
  }

  @Override
  public @Nullable Cursor beside() {
    return beside;
  }

  @Override
  public byte[] withOnly(List<Slice> kept) {
    Slice record = datum.record;
    ByteBuilder out = new ByteBuilder().add(record.bytes(), record.from(), arrayStart);
    AvroEncoder.writeLong(kept.size(), out);
    kept.forEach(item -> out.add(item));
    // A block of no items ends the array.
    return out.add('\0').add(record.bytes(), arrayEnd, record.to()).toArray();
  }
}
