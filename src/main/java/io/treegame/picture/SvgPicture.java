package io.treegame.picture;

import io.treegame.picture.Shape.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Draws a game as SVG. Blue is round and red is square, so the picture also works in grey. */
public final class SvgPicture {
  private static final int MARGIN = 24;
  private static final int LINE = 20;
  private static final int LEVEL = 76;
  private static final int HEIGHT = 44;
  private static final int GAP = 22;
  private static final double CHARACTER = 7.2;
  private static final String INK = "#1b2430";

  private final Game game;
  private final Sketch sketch;
  private final Columns columns;
  private final List<String> reasons;
  private final List<String> legend = new ArrayList<>();
  private final StringBuilder svg = new StringBuilder();
  private final int shapeWidth;
  private final int width;
  private final int top;

  private SvgPicture(Game game) {
    this.game = game;
    sketch = new Sketch(game);
    columns = new Columns(sketch);
    reasons = Story.reasons(game);
    if (game.tree.size() > 1) {
      legend.add("Under each value: blue's score if it starts there (★ wins).");
      legend.add(
          "Blue ends with the round nodes, red with the square ones. They meet at the dashed"
              + " edge.");
    }
    if (sketch.has(Kind.SUBTREE) || sketch.has(Kind.CHAIN)) {
      legend.add(
          "Folded, with a node count: a tapered shape is a subtree, a dotted one a chain and its"
              + " side branches.");
    }
    shapeWidth = Math.max(HEIGHT, 26 + 7 * Story.number(game.tree.size()).length());
    int longestLine =
        Stream.concat(reasons.stream(), legend.stream())
            .mapToInt(String::length)
            .max()
            .orElseThrow();
    width =
        2 * MARGIN + (int) Math.max(longestLine * CHARACTER, columns.width() * (shapeWidth + GAP));
    top = MARGIN + 26 + reasons.size() * LINE + HEIGHT;
  }

  public static String draw(Game game) {
    return new SvgPicture(game).draw();
  }

  private String draw() {
    int bottom = sketch.shapes.stream().mapToInt(this::y).max().orElseThrow() + HEIGHT / 2 + 10;
    int height = bottom + legend.size() * LINE + MARGIN;
    svg.append(
        "<svg xmlns='http://www.w3.org/2000/svg' role='img' font-family='Helvetica, Arial,"
            + " sans-serif'");
    svg.append(
        " width='"
            + width
            + "' height='"
            + height
            + "' viewBox='0 0 "
            + width
            + " "
            + height
            + "'>\n");
    svg.append(
        "<title>"
            + Story.verdict(game)
            + "</title>\n<rect width='100%' height='100%' fill='white'/>\n");
    text(MARGIN, MARGIN + 12, "font-size='19' font-weight='bold'", INK, Story.verdict(game));
    for (int i = 0; i < reasons.size(); i++) {
      text(MARGIN, MARGIN + 38 + i * LINE, "font-size='14'", INK, reasons.get(i));
    }
    for (Shape shape : sketch.shapes) {
      shape.children().forEach(child -> edge(shape, child));
    }
    for (Shape shape : sketch.shapes) {
      svg.append(
          "<g transform='translate(" + x(shape) + " " + y(shape) + ")' text-anchor='middle'>\n");
      outline(shape);
      labels(shape);
      svg.append("</g>\n");
    }
    for (int i = 0; i < legend.size(); i++) {
      text(MARGIN, bottom + (i + 1) * LINE, "font-size='13'", "#5d6875", legend.get(i));
    }
    return svg.append("</svg>\n").toString();
  }

  /** Runs between the two levels only, so it cannot cross a shape. */
  private void edge(Shape parent, Shape child) {
    String stroke =
        parent.blue == child.blue
            ? "stroke='" + Palette.of(parent).strong() + "' stroke-width='1.5'"
            : "stroke='" + INK + "' stroke-width='3' stroke-dasharray='5 4'";
    svg.append("<path d='M" + x(parent) + " " + (y(parent) + HEIGHT / 2));
    svg.append("L" + x(child) + " " + (y(child) - HEIGHT / 2) + "' " + stroke + "/>\n");
  }

  private void outline(Shape shape) {
    Palette palette = Palette.of(shape);
    int side = shapeWidth / 2;
    int end = HEIGHT / 2;
    if (shape.kind == Kind.SUBTREE) {
      svg.append(
          "<path d='M0 "
              + -end
              + "L"
              + side
              + " 0V"
              + end
              + "H"
              + -side
              + "V0Z' stroke-linejoin='round'");
    } else {
      svg.append(
          "<rect x='" + -side + "' y='" + -end + "' width='" + 2 * side + "' height='" + HEIGHT);
      svg.append("' rx='" + (shape.blue ? end : 3) + "'");
      svg.append(shape.kind == Kind.CHAIN ? " stroke-dasharray='2 3'" : "");
    }
    String fill = isOpening(shape) ? palette.strong() : palette.light();
    svg.append(" fill='" + fill + "' stroke='" + palette.strong() + "' stroke-width='1.5'/>\n");
  }

  private void labels(Shape shape) {
    if (shape.kind != Kind.NODE) {
      int drop = shape.kind == Kind.SUBTREE ? 4 : 0;
      text(0, drop - 1, "font-size='12' font-weight='bold'", INK, Story.number(shape.count));
      text(
          0, drop + 12, "font-size='11'", INK, shape.kind == Kind.CHAIN ? "nodes" : shape.colour());
      return;
    }
    String ink = isOpening(shape) ? "white" : INK;
    boolean isX = shape.value == game.x;
    text(0, isX ? 5 : -2, "font-size='14' font-weight='bold'", ink, String.valueOf(shape.value));
    if (!isX) {
      String star = game.winsForBlue(shape.value) ? "★" : "";
      text(0, 13, "font-size='11'", ink, Story.number(game.score(shape.value)) + star);
    }
    if (isOpening(shape)) {
      String style = "font-size='17' font-weight='bold' font-style='italic'";
      text(-shapeWidth / 2 - 9, 5, style, Palette.of(shape).strong(), isX ? "x" : "y");
    }
  }

  /** The words are ours and hold no markup. */
  private void text(int x, int y, String style, String colour, String words) {
    svg.append(
        "<text x='"
            + x
            + "' y='"
            + y
            + "' "
            + style
            + " fill='"
            + colour
            + "'>"
            + words
            + "</text>\n");
  }

  private boolean isOpening(Shape shape) {
    return shape.value == game.x || shape.value == game.y;
  }

  private int x(Shape shape) {
    return (int)
        Math.round(width / 2.0 + (columns.of(shape) - columns.width() / 2) * (shapeWidth + GAP));
  }

  private int y(Shape shape) {
    return top + shape.depth * LEVEL;
  }
}
