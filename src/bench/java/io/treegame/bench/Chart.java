package io.treegame.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Draws the main throughput cases as a bar chart, with a separate scale for each case. */
final class Chart {
  private static final List<String> CASES =
      List.of("11", "99", "9999", "protobuf-99", "avro-99", "99-20ms");
  private static final List<Contender> TOP_TO_BOTTOM =
      List.of(Contender.TEXTBOOK, Contender.CORE, Contender.TREEGAME, Contender.CEILING);
  private static final int LEFT = 230;
  private static final int BAR_WIDTH = 400;
  private static final int ROW = 26;

  private final StringBuilder svg = new StringBuilder();
  private int y = 56;

  private Chart() {}

  /** Draws those of its cases that were measured. If there are none, it leaves the file alone. */
  static void write(List<Case> measured, Results rates, Path file) throws IOException {
    List<Case> cases = measured.stream().filter(one -> CASES.contains(one.name())).toList();
    if (!cases.isEmpty()) {
      Files.writeString(file, new Chart().draw(cases, rates));
    }
  }

  private String draw(List<Case> cases, Results rates) {
    add(
        "<text x='16' y='28' font-size='16' font-weight='bold'>Queries a second, one worker,"
            + " exactly-once, 256 MB heap</text>");
    add(
        "<text x='16' y='48' fill='#555'>Medians; whiskers span the rounds. × compares with the"
            + " textbook solver.</text>");
    cases.forEach(one -> drawCase(one, rates));
    return "<svg xmlns='http://www.w3.org/2000/svg' width='770' height='"
        + (y + 12)
        + "' font-family='sans-serif' font-size='13'>\n"
        + "<rect width='100%' height='100%' fill='white'/>\n"
        + svg
        + "</svg>\n";
  }

  private void drawCase(Case one, Results rates) {
    String where =
        one.roundTripMs() == 0 ? "loopback" : one.roundTripMs() + " ms round trip to the broker";
    add(
        "<text x='16' y='%d' font-weight='bold'>%s, %,d nodes a query, %s</text>",
        y + 24, one.input().format().label, one.input().nodes(), where);
    y += 34;
    double highest =
        one.programs().stream()
            .mapToDouble(program -> rates.get(one.name(), program).max())
            .max()
            .orElseThrow();
    for (Contender contender : TOP_TO_BOTTOM.stream().filter(one.programs()::contains).toList()) {
      Samples rate = rates.get(one.name(), contender);
      String note = "";
      if (contender == Contender.TREEGAME && rates.has(one.name(), Contender.TEXTBOOK)) {
        double times = rate.median() / rates.get(one.name(), Contender.TEXTBOOK).median();
        note = String.format(Locale.ROOT, " (%.1f×)", times);
      }
      drawBar(contender, rate, BAR_WIDTH / highest, note);
    }
  }

  private void drawBar(Contender contender, Samples rate, double scale, String note) {
    String colour =
        switch (contender) {
          case TREEGAME, UNCHECKED, BASELINE -> "#0072b2";
          case TEXTBOOK -> "#e69f00";
          case CORE -> "#009e73";
          case CEILING -> "#c4c8cc";
        };
    add("<text x='%d' y='%d' text-anchor='end'>%s</text>", LEFT - 10, y + 15, contender.label);
    add(
        "<rect x='%d' y='%d' width='%.0f' height='20' rx='2' fill='%s'/>",
        LEFT, y, rate.median() * scale, colour);
    add(
        "<path d='M%.0f %dv8m0 -4H%.0fm0 -4v8' stroke='#222' fill='none'/>",
        LEFT + rate.min() * scale, y + 6, LEFT + rate.max() * scale);
    add(
        "<text x='%.0f' y='%d'>%s</text>",
        LEFT + rate.max() * scale + 8, y + 15, Samples.rounded(rate.median()) + note);
    y += ROW;
  }

  @SuppressWarnings("AnnotateFormatMethod") // That annotation is not on the class path.
  private void add(String element, Object... values) {
    svg.append(String.format(Locale.ROOT, element, values)).append('\n');
  }
}
