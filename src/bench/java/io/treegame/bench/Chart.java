package io.treegame.bench;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Draws the throughput table as bars, each tree size on a scale of its own. */
final class Chart {
  private static final int LEFT = 130;
  private static final int BAR_WIDTH = 430;
  private static final int ROW = 26;

  private Chart() {}

  static String draw(Map<Integer, Map<Contender, Samples>> rates) {
    StringBuilder svg = new StringBuilder();
    add(
        svg,
        "<text x='16' y='28' font-size='16' font-weight='bold'>Queries a second, one worker,"
            + " exactly-once</text>");
    add(
        svg,
        "<text x='16' y='48' fill='#555'>Medians; whiskers span the rounds. The ceiling solves"
            + " nothing.</text>");
    int y = 56;
    for (var size : rates.entrySet()) {
      add(
          svg,
          "<text x='16' y='%d' font-weight='bold'>%,d nodes a query</text>",
          y + 24,
          size.getKey());
      y += 34;
      double scale =
          BAR_WIDTH
              / size.getValue().values().stream().mapToDouble(Samples::max).max().orElseThrow();
      for (Contender contender :
          List.of(Contender.STREAMS, Contender.TREEGAME, Contender.CEILING)) {
        Samples rate = size.getValue().get(contender);
        String colour =
            contender == Contender.TREEGAME
                ? "#0072b2"
                : contender == Contender.STREAMS ? "#e69f00" : "#c4c8cc";
        double times = rate.median() / size.getValue().get(Contender.STREAMS).median();
        String note =
            contender == Contender.TREEGAME ? String.format(Locale.ROOT, " (%.1f×)", times) : "";
        add(
            svg,
            "<text x='%d' y='%d' text-anchor='end'>%s</text>",
            LEFT - 10,
            y + 15,
            contender.label);
        add(
            svg,
            "<rect x='%d' y='%d' width='%.0f' height='20' rx='2' fill='%s'/>",
            LEFT,
            y,
            rate.median() * scale,
            colour);
        add(
            svg,
            "<path d='M%.0f %dv8m0 -4H%.0fm0 -4v8' stroke='#222' fill='none'/>",
            LEFT + rate.min() * scale,
            y + 6,
            LEFT + rate.max() * scale);
        add(
            svg,
            "<text x='%.0f' y='%d'>%s</text>",
            LEFT + rate.max() * scale + 8,
            y + 15,
            Samples.rounded(rate.median()) + note);
        y += ROW;
      }
    }
    return "<svg xmlns='http://www.w3.org/2000/svg' width='700' height='"
        + (y + 12)
        + "' font-family='sans-serif' font-size='13'>\n"
        + "<rect width='100%' height='100%' fill='white'/>\n"
        + svg
        + "</svg>\n";
  }

  @SuppressWarnings("AnnotateFormatMethod") // That annotation is not on the class path.
  private static void add(StringBuilder svg, String element, Object... values) {
    svg.append(String.format(Locale.ROOT, element, values)).append('\n');
  }
}
