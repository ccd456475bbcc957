package io.treegame.batch;

import io.treegame.format.json.JsonEncoder;
import io.treegame.output.ByteBuilder;
import io.treegame.output.UserText;
import io.treegame.query.Answer;
import io.treegame.query.KeptField;
import io.treegame.query.Outcome;
import io.treegame.query.QueryId;
import io.treegame.query.Rejection;
import io.treegame.query.ResultField;
import io.treegame.query.Source;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvSchema;
import tools.jackson.dataformat.csv.CsvWriteFeature;

/** Writes results as CSV rows. Threads may share it. */
final class CsvResults implements ResultWriter {
  private static final String MESSAGE = "message";
  private static final List<ResultField> TURN =
      List.of(ResultField.WINNER, ResultField.TURN, ResultField.NEXT);
  private static final Pattern FORMULA = Pattern.compile("\\s*+[=+\\-@]|[\t\r]");
  private static final Pattern NUMBER = Pattern.compile("[-+]?\\d++(\\.\\d++)?([eE][-+]?\\d++)?");
  private static final ObjectWriter ROWS =
      new CsvMapper()
          .writer(CsvSchema.emptySchema().withLineSeparator(""))
          .with(CsvWriteFeature.STRICT_CHECK_FOR_QUOTING);

  private final List<String> columns = new ArrayList<>();
  private final List<String> keep;

  /** The optional columns come last, so that programs which count the others keep working. */
  CsvResults(boolean withTurn, boolean withSource, List<String> keep) {
    Stream.of(ResultField.values())
        .filter(
            field ->
                !TURN.contains(field) && field != ResultField.SOURCE && field != ResultField.KEPT)
        .forEach(field -> columns.add(field.label()));
    columns.add(MESSAGE);
    columns.addAll(withTurn ? TURN.stream().map(ResultField::label).toList() : List.of());
    columns.addAll(withSource ? List.of(ResultField.SOURCE.label()) : List.of());
    this.keep = keep;
  }

  @Override
  public Sink open(OutputStream file, Path spoolFolder) throws IOException {
    new ByteBuilder().add(header()).writeTo(file);
    return results -> results.writeTo(file);
  }

  /** A kept field whose name is taken gets a prefix, so that every column has a name of its own. */
  private String header() {
    Stream<String> kept =
        keep.stream().map(name -> columns.contains(name) ? "kept." + name : textCell(name));
    return ROWS.writeValueAsString(Stream.concat(columns.stream(), kept).toArray()) + "\n";
  }

  @Override
  public void encode(Outcome outcome, Source source, long line, ByteBuilder out) {
    Row row = new Row();
    ResultField.write(outcome, source, line, row);
    // Other formats leave the winner out of some answers, but a CSV column should be filled in
    // every row.
    if (outcome instanceof Answer answer) {
      row.word(ResultField.WINNER, answer.winner());
    }
    out.add(ROWS.writeValueAsString(row.cells)).add('\n');
  }

  /**
   * Makes a user's text safe to show. A leading apostrophe keeps a spreadsheet from evaluating it
   * as a formula, and characters that would steer a terminal are escaped. Tabs and line feeds are
   * harmless, and stay.
   */
  private static String textCell(String text) {
    String shown = UserText.printable(text, "\t\n");
    return FORMULA.matcher(text).lookingAt() ? "'" + shown : shown;
  }

  private final class Row implements ResultField.Writer {
    private final Object[] cells = Collections.nCopies(columns.size() + keep.size(), "").toArray();
    private String place = "";

    @Override
    public void id(QueryId id) {
      set(ResultField.ID, id.isNumber() ? id.text() : textCell(id.text()));
    }

    @Override
    public void source(Source source, long line) {
      place = source.at(line);
      label(ResultField.SOURCE, place);
    }

    @Override
    public void number(ResultField field, long number) {
      set(field, number);
    }

    @Override
    public void flag(ResultField field, boolean flag) {
      set(field, flag);
    }

    @Override
    public void word(ResultField field, String word) {
      set(field, word);
    }

    @Override
    public void label(ResultField field, String text) {
      set(field, textCell(text));
    }

    @Override
    public void scores(int[] scores) {
      set(ResultField.SCORES, JsonEncoder.writeScores(scores, new ByteBuilder()).toString());
    }

    @Override
    public void error(Rejection rejection) {
      set(ResultField.ERROR, rejection.code().label());
      cells[columns.indexOf(MESSAGE)] = textCell(rejection.message() + " (at " + place + ")");
    }

    @Override
    public void kept(List<KeptField> kept) {
      for (KeptField one : kept) {
        String cell = NUMBER.matcher(one.text()).matches() ? one.text() : textCell(one.text());
        cells[columns.size() + keep.indexOf(one.name())] = one.json().equals("null") ? "" : cell;
      }
    }

    private void set(ResultField field, Object cell) {
      if (columns.contains(field.label())) {
        cells[columns.indexOf(field.label())] = cell;
      }
    }
  }
}
