package io.treegame.batch;

import io.treegame.output.ByteBuilder;
import io.treegame.output.UserText;
import io.treegame.query.json.JsonResults;
import io.treegame.query.outcome.Answer;
import io.treegame.query.outcome.KeptField;
import io.treegame.query.outcome.Label;
import io.treegame.query.outcome.Outcome;
import io.treegame.query.outcome.QueryId;
import io.treegame.query.outcome.Rejection;
import io.treegame.query.outcome.Scores;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvSchema;
import tools.jackson.dataformat.csv.CsvWriteFeature;

/** Writes results as CSV rows. */
final class CsvResults {
  private static final List<String> COLUMNS =
      List.of("id", "n", "x", "y", "red", "blue", "blueWins", "scores", "error", "message");
  private static final Pattern FORMULA = Pattern.compile("\\s*+[=+\\-@]|[\t\r]");
  private static final Pattern NUMBER = Pattern.compile("[-+]?\\d++(\\.\\d++)?([eE][-+]?\\d++)?");
  private static final ObjectWriter ROWS =
      new CsvMapper()
          .writer(CsvSchema.emptySchema().withLineSeparator(""))
          .with(CsvWriteFeature.STRICT_CHECK_FOR_QUOTING);

  private final List<String> columns = new ArrayList<>(COLUMNS);
  private final List<String> keep;

  /** The released columns come first, so that programs which count them keep working. */
  CsvResults(boolean withTurn, boolean withSource, List<String> keep) {
    columns.addAll(withTurn ? List.of("winner", "turn", "next") : List.of());
    columns.addAll(withSource ? List.of("source") : List.of());
    this.keep = keep;
  }

  /** A kept field whose name is taken gets a prefix, so that every column has a name of its own. */
  String header() {
    Stream<String> kept =
        keep.stream().map(name -> columns.contains(name) ? "kept." + name : textCell(name));
    return ROWS.writeValueAsString(Stream.concat(columns.stream(), kept).toArray()) + "\n";
  }

  void write(Outcome outcome, String source, ByteBuilder out) {
    Object[] cells = new Object[columns.size() + keep.size()];
    Arrays.setAll(cells, i -> i < columns.size() ? cell(columns.get(i), outcome, source) : "");
    for (KeptField field : outcome.kept()) {
      cells[columns.size() + keep.indexOf(field.name())] = keptCell(field);
    }
    out.add(ROWS.writeValueAsString(cells));
  }

  private static Object cell(String column, Outcome outcome, String source) {
    QueryId id = outcome.id();
    return switch (column) {
      case "id" -> id == null ? "" : id.isNumber() ? id.text() : textCell(id.text());
      case "source" -> textCell(source);
      case "error" -> outcome instanceof Rejection rejection ? rejection.code().label() : "";
      case "message" ->
          outcome instanceof Rejection rejection
              ? textCell(rejection.message() + " (at " + source + ")")
              : "";
      default -> outcome instanceof Answer answer ? answerCell(column, answer) : "";
    };
  }

  private static Object answerCell(String column, Answer answer) {
    Answer.Progress progress = answer.progress();
    return switch (column) {
      case "n" -> answer.n();
      case "x" -> labelCell(answer.x());
      case "y" -> labelCell(answer.y());
      case "red" -> answer.red();
      case "blue" -> answer.blue();
      case "blueWins" -> answer.blueWins();
      case "scores" -> scoresCell(answer.scores());
      case "winner" -> answer.winner();
      case "turn" -> progress == null ? "" : Objects.requireNonNullElse(progress.turnName(), "");
      case "next" -> progress == null ? "" : labelCell(progress.next());
      default -> throw new IllegalArgumentException(column);
    };
  }

  private static String labelCell(@Nullable Label label) {
    return label == null ? "" : label.isNumber() ? label.plain() : textCell(label.plain());
  }

  private static String scoresCell(@Nullable Scores scores) {
    if (scores == null) {
      return "";
    }
    ByteBuilder json = new ByteBuilder();
    JsonResults.writeScores(scores, json);
    return json.toString();
  }

  private static String keptCell(KeptField field) {
    if (field.json().equals("null")) {
      return "";
    }
    return NUMBER.matcher(field.text()).matches() ? field.text() : textCell(field.text());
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
}
