package io.treegame.format.parquet;

import io.treegame.format.parquet.PageReader.Page;
import io.treegame.output.Slice;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.LongStream;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/**
 * Decodes one column of one row group into arrays, and hands them out a few rows at a time. A value
 * is a long, which has the bits of a number, or else the bytes of a string.
 */
final class ColumnReader {
  private static final int ENOUGH_BYTES = 512 << 10;

  /** How many entries are decoded in one step. A string may be large, so it is fewer of those. */
  private static final int NUMBERS_PER_STEP = 2048;

  private static final int STRINGS_PER_STEP = 64;

  private final PageReader pages;
  private final ColumnDescriptor column;
  private final boolean hasStrings;
  private final int maxRowBytes;
  private long entriesLeft;

  // The page that is being decoded has either dictionary ids or values.
  private @Nullable Page page;
  private int leftInPage;
  private @Nullable HybridDecoder ids;
  private @Nullable ValuesReader reader;
  private long[] dictionary = {};
  private Slice[] dictionaryStrings = {};

  // What has been decoded and not yet taken. The last of the rows may be incomplete.
  private byte[] repetitions = {};
  private byte[] definitions = {};
  private long[] numbers = {};
  private Slice[] strings = {};
  private int entries;
  private int values;
  private int rows;
  private long stringBytes;
  private boolean firstRowIsCut;

  ColumnReader(PageReader pages, ColumnDescriptor column, long entries, int maxRowBytes) {
    this.pages = pages;
    this.column = column;
    this.maxRowBytes = maxRowBytes;
    entriesLeft = entries;
    hasStrings = column.getPrimitiveType().getPrimitiveTypeName().javaType == Binary.class;
  }

  /** Decodes rows, and returns how many of the wanted ones are ready. That is 0 only at the end. */
  int prepare(int wanted) throws IOException {
    while (entriesLeft > 0 && rows <= wanted && (rows < 2 || bytes() < ENOUGH_BYTES)) {
      if (rows < 2 && bytes() > maxRowBytes) {
        // This row is too large and will be rejected. Only its first entry is kept, so that it
        // still counts as a row.
        firstRowIsCut = true;
        drop(1, entries, Levels.count(definitions, 0, 1, column.getMaxDefinitionLevel()), values);
      }
      decodeStep();
    }
    return Math.min(wanted, entriesLeft > 0 ? rows - 1 : rows);
  }

  /**
   * Removes and returns the first {@code count} of the rows that {@link #prepare} has made ready.
   */
  Cells take(int count) {
    if (repetitions[0] != 0) {
      throw new IllegalArgumentException("a column starts in the middle of a row");
    }
    int end = 0;
    for (int row = 0; row < count; row++) {
      end = Levels.endOfRow(repetitions, end, entries);
    }
    int valuesEnd = Levels.count(definitions, 0, end, column.getMaxDefinitionLevel());
    Cells taken =
        new Cells(
            column.getMaxDefinitionLevel(),
            Arrays.copyOf(repetitions, end + Levels.SLACK),
            Arrays.copyOf(definitions, end + Levels.SLACK),
            Arrays.copyOf(numbers, hasStrings ? 0 : valuesEnd),
            Arrays.copyOf(strings, hasStrings ? valuesEnd : 0),
            firstRowIsCut,
            maxRowBytes);
    drop(0, end, 0, valuesEnd);
    rows -= count;
    firstRowIsCut = false;
    return taken;
  }

  private long bytes() {
    return Cells.bytes(entries, values, stringBytes);
  }

  private void drop(int fromEntry, int toEntry, int fromValue, int toValue) {
    System.arraycopy(repetitions, toEntry, repetitions, fromEntry, entries - toEntry);
    System.arraycopy(definitions, toEntry, definitions, fromEntry, entries - toEntry);
    System.arraycopy(numbers, toValue, numbers, fromValue, values - toValue);
    if (hasStrings) {
      stringBytes -= Cells.lengthOf(strings, fromValue, toValue);
      System.arraycopy(strings, toValue, strings, fromValue, values - toValue);
      Arrays.fill(strings, values - (toValue - fromValue), values, Slice.EMPTY);
    }
    entries -= toEntry - fromEntry;
    values -= toValue - fromValue;
  }

  private void decodeStep() throws IOException {
    Page from = page != null && leftInPage > 0 ? page : nextPage();
    int count = Math.min(leftInPage, hasStrings ? STRINGS_PER_STEP : NUMBERS_PER_STEP);
    int end = entries + count;
    if (end + Levels.SLACK > repetitions.length) {
      repetitions = Arrays.copyOf(repetitions, end + end / 2 + Levels.SLACK);
      definitions = Arrays.copyOf(definitions, repetitions.length);
    }
    from.repetitions().readLevels(repetitions, entries, end);
    from.definitions().readLevels(definitions, entries, end);
    rows += count - Levels.count(repetitions, entries, end, 1);
    decodeValues(values + Levels.count(definitions, entries, end, column.getMaxDefinitionLevel()));
    entries = end;
    leftInPage -= count;
    entriesLeft -= count;
  }

  private void decodeValues(int end) {
    if (end > numbers.length) {
      numbers = Arrays.copyOf(numbers, end + end / 2);
      strings = Arrays.copyOf(strings, hasStrings ? numbers.length : 0);
    }
    if (ids == null) {
      read(Objects.requireNonNull(reader), numbers, strings, values, end);
    } else {
      ids.readIds(dictionary, numbers, values, end);
      for (int at = values; hasStrings && at < end; at++) {
        strings[at] = dictionaryStrings[(int) numbers[at]];
      }
    }
    stringBytes += hasStrings ? Cells.lengthOf(strings, values, end) : 0;
    values = end;
  }

  private Page nextPage() throws IOException {
    // A page can be large, so the old one is let go before the next is read.
    page = null;
    ids = null;
    reader = null;
    Page next = pages.next();
    while (next.isDictionary()) {
      // In a column of strings, the numbers are the places in the dictionary.
      dictionary = LongStream.range(0, next.count()).toArray();
      dictionaryStrings = new Slice[hasStrings ? next.count() : 0];
      read(readerOf(next), dictionary, dictionaryStrings, 0, next.count());
      next = pages.next();
    }
    ids = next.ids();
    reader = ids == null ? readerOf(next) : null;
    leftInPage = (int) Objects.checkIndex(next.count(), entriesLeft + 1);
    page = next;
    return next;
  }

  private ValuesReader readerOf(Page encoded) throws IOException {
    ValuesReader opened =
        Encoding.valueOf(encoded.encoding().name()).getValuesReader(column, ValuesType.VALUES);
    opened.initFromPage(encoded.count(), ByteBufferInputStream.wrap(encoded.values()));
    return opened;
  }

  private void read(ValuesReader from, long[] bits, Slice[] bytes, int start, int end) {
    for (int at = start; at < end; at++) {
      switch (column.getPrimitiveType().getPrimitiveTypeName()) {
        case BOOLEAN -> bits[at] = from.readBoolean() ? 1 : 0;
        case INT32 -> bits[at] = from.readInteger();
        case INT64 -> bits[at] = from.readLong();
        case FLOAT -> bits[at] = Float.floatToRawIntBits(from.readFloat());
        case DOUBLE -> bits[at] = Double.doubleToRawLongBits(from.readDouble());
        // A copy, because the next page takes the place of this one.
        default -> bytes[at] = Slice.of(from.readBytes().getBytes());
      }
    }
  }
}
