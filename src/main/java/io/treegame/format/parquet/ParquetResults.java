package io.treegame.format.parquet;

import io.treegame.format.json.JsonCursor;
import io.treegame.format.json.JsonEncoder;
import io.treegame.format.spi.Cursor;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.output.TempFiles;
import io.treegame.query.Answer;
import io.treegame.query.Kind;
import io.treegame.query.Outcome;
import io.treegame.query.ResultField;
import io.treegame.query.Source;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Writes results as a Parquet file. They come as JSON lines, which any thread can prepare. The type
 * of a kept column is known only after its last value (see {@link KeptColumn}). So if fields are
 * kept, the lines wait in a temporary file, the spool, which is read twice at the end: once to
 * choose the types, and once to write the rows.
 */
public final class ParquetResults implements Closeable {
  /** A column has one type, so a label that is a string goes to a column of its own. */
  private static final MessageType COLUMNS =
      MessageTypeParser.parseMessageType(
          """
          message result {
            optional binary id (STRING);
            optional int32 n;
            optional int64 x;
            optional int64 y;
            optional int32 red;
            optional int32 blue;
            optional boolean blueWins;
            optional binary winner (STRING);
            optional binary turn (STRING);
            optional int64 next;
            optional binary xText (STRING);
            optional binary yText (STRING);
            optional binary nextText (STRING);
            optional group scores (LIST) { repeated group list { optional int32 element; } }
            optional group error {
              optional binary code (STRING);
              optional binary message (STRING);
            }
            optional binary source (STRING);
          }
          """);

  private static final Set<String> LABELS = Set.of("x", "y", "next");
  private static final Slice[] NAMES =
      COLUMNS.getFields().stream().map(field -> Slice.of(field.getName())).toArray(Slice[]::new);

  private interface Step {
    void take(Cursor result) throws IOException;
  }

  private final OutputStream stream;
  private final List<String> keep;
  private final Map<String, Set<String>> declared = new HashMap<>();
  private boolean hasUntypedInput;

  // With kept fields, results go to the spool, and finish() creates the file. Without them there is
  // no spool, and results go straight to the file.
  private @Nullable FileChannel spool;
  private @Nullable RowGroupWriter file;

  public ParquetResults(OutputStream stream, List<String> keep, Path spoolFolder)
      throws IOException {
    this.stream = stream;
    this.keep = keep.stream().distinct().toList();
    keep.forEach(name -> declared.put(name, new HashSet<>()));
    if (keep.isEmpty()) {
      file = new RowGroupWriter(stream, COLUMNS);
    } else {
      spool = TempFiles.openNameless(spoolFolder);
    }
  }

  /** Appends one result in the form that {@link #write} takes. */
  public static void encode(Outcome outcome, Source source, long line, ByteBuilder out) {
    // A column is there for every row, so a classic game names its winner too.
    Outcome whole = outcome instanceof Answer answer ? answer.namingWinner() : outcome;
    JsonEncoder.PLAIN.write(whole, source, line, out);
    out.add('\n');
  }

  /** Takes the next results. */
  public void write(ByteBuilder results) throws IOException {
    if (spool == null) {
      forEach(new Slice(results.array(), 0, results.length()), this::writeRow);
    } else {
      DataOutputStream out = new DataOutputStream(Channels.newOutputStream(spool));
      out.writeInt(results.length());
      results.writeTo(out);
    }
  }

  /** Takes note of the types that an input has for the kept fields, or null if it has no schema. */
  public synchronized void declare(@Nullable Map<String, String> keptTypes) {
    hasUntypedInput |= keptTypes == null;
    if (keptTypes != null) {
      keptTypes.forEach((name, type) -> Objects.requireNonNull(declared.get(name)).add(type));
    }
  }

  /** Writes the rest of the file, and leaves the stream open. */
  public synchronized void finish() throws IOException {
    if (spool != null) {
      Map<String, KeptColumn> types = new LinkedHashMap<>();
      for (String name : keep) {
        // A declared type is used only if all inputs agree on it. A number that one input has as a
        // float or as a time may mean something else in another.
        Set<String> own = Objects.requireNonNull(declared.get(name));
        boolean isShared = own.size() == 1 && !hasUntypedInput;
        types.put(name, new KeptColumn(columnFor(name), isShared ? own.iterator().next() : null));
      }
      replay(spool, result -> admitKept(result, types));
      List<Type> columns = new ArrayList<>(COLUMNS.getFields());
      types.values().forEach(kept -> columns.add(kept.type()));
      file = new RowGroupWriter(stream, new MessageType(COLUMNS.getName(), columns));
      replay(spool, this::writeRow);
    }
    Objects.requireNonNull(file).finish();
  }

  @Override
  public void close() throws IOException {
    if (spool != null) {
      spool.close();
    }
  }

  /** A kept field whose name is taken gets a prefix. SQL ignores the case of a name. */
  private String columnFor(String kept) {
    String name = kept;
    if (COLUMNS.getFields().stream().anyMatch(field -> field.getName().equalsIgnoreCase(kept))) {
      do {
        name = "kept." + name;
      } while (keep.contains(name));
    }
    return name;
  }

  private static void admitKept(Cursor result, Map<String, KeptColumn> types) {
    for (Kind kind; (kind = result.next()) != Kind.END; ) {
      if (!result.name().is(ResultField.KEPT.label())) {
        result.skip(kind);
        continue;
      }
      while ((kind = result.next()) != Kind.END) {
        KeptColumn column = Objects.requireNonNull(types.get(result.name().text()));
        if (kind != Kind.NULL) {
          column.admit(result, kind);
        }
      }
    }
  }

  private void writeRow(Cursor result) throws IOException {
    RowWriter row = Objects.requireNonNull(file).rows();
    for (Kind kind; (kind = result.next()) != Kind.END; ) {
      if (result.name().is(ResultField.KEPT.label())) {
        while ((kind = result.next()) != Kind.END) {
          int index = COLUMNS.getFieldCount() + keep.indexOf(result.name().text());
          row.writeColumn(index, result, kind);
        }
      } else {
        row.writeColumn(columnOf(result.name(), kind), result, kind);
      }
    }
    file.endRow(result.consumed().length());
  }

  private static int columnOf(Slice name, Kind kind) {
    int index = 0;
    while (!NAMES[index].hasSameBytes(name)) {
      index++;
    }
    boolean isLabel = kind == Kind.STRING && LABELS.contains(COLUMNS.getFieldName(index));
    return isLabel ? COLUMNS.getFieldIndex(name.text() + "Text") : index;
  }

  private static void replay(FileChannel spool, Step step) throws IOException {
    DataInputStream in = new DataInputStream(Channels.newInputStream(spool.position(0)));
    while (spool.position() < spool.size()) {
      byte[] results = new byte[in.readInt()];
      in.readFully(results);
      forEach(Slice.of(results), step);
    }
  }

  private static void forEach(Slice lines, Step step) throws IOException {
    for (Slice rest = lines; rest.length() > 0; ) {
      // A kept value may be as deep as any cursor allows, and the result is around it.
      Cursor result = new JsonCursor(rest, Integer.MAX_VALUE);
      result.next();
      step.take(result);
      rest = rest.skip(result.consumed().length() + 1);
    }
  }
}
