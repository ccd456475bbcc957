package io.treegame.explain;

import io.treegame.explain.DrawnNode.Kind;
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

  /**
   * From this code point on, most characters are East Asian ones or symbols, which are about as
   * wide as high.
   */
  private static final char WIDE_CHARACTERS = 0x2E80;

  private static final String INK = "#1b2430";

  private final Game game;
  private final FoldedTree foldedTree;
  private final Columns columns;
  private final List<String> reasons;
  private final List<String> legend = new ArrayList<>();
  private final StringBuilder svg = new StringBuilder();
  private final int shapeWidth;
  private final int width;
  private final int top;

  private SvgPicture(Game game) {
    this.game = game;
    foldedTree = new FoldedTree(game);
    columns = new Columns(foldedTree);
    reasons = Explanation.reasons(game);
    if (game.tree.size() > 1) {
      legend.add("Under each value: blue's score if it starts there (★ wins).");
      legend.add(
          "Blue ends with the round nodes, red with the square ones. They meet at the dashed"
              + " edge.");
    }
    if (foldedTree.has(Kind.SUBTREE) || foldedTree.has(Kind.CHAIN)) {
      legend.add(
          "Folded, with a node count: a tapered shape is a subtree, a dotted one a chain and its"
              + " side branches.");
    }
    if (game.answer.progress() != null) {
      legend.add("The filled nodes have been played, and ▸ marks the best next move.");
    }
    int longestName =
        foldedTree.shapes.stream()
            .map(shape -> game.name(shape.node))
            .mapToInt(name -> name.chars().map(unit -> unit < WIDE_CHARACTERS ? 9 : 15).sum())
            .max()
            .orElseThrow();
    shapeWidth =
        Math.max(
            Math.max(HEIGHT, 14 + longestName),
            26 + 7 * Explanation.number(game.tree.size()).length());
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
    int bottom = foldedTree.shapes.stream().mapToInt(this::y).max().orElseThrow() + HEIGHT / 2 + 10;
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
            + Explanation.verdict(game)
            + "</title>\n<rect width='100%' height='100%' fill='white'/>\n");
    text(MARGIN, MARGIN + 12, "font-size='19' font-weight='bold'", INK, Explanation.verdict(game));
    for (int i = 0; i < reasons.size(); i++) {
      text(MARGIN, MARGIN + 38 + i * LINE, "font-size='14'", INK, reasons.get(i));
    }
    for (DrawnNode shape : foldedTree.shapes) {
      shape.children().forEach(child -> edge(shape, child));
    }
    for (DrawnNode shape : foldedTree.shapes) {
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

  /** Draws an edge. It stays in the gap between two levels, so it cannot cross a shape. */
  private void edge(DrawnNode parent, DrawnNode child) {
    String stroke =
        parent.blue == child.blue
            ? "stroke='" + Palette.of(parent).strong() + "' stroke-width='1.5'"
            : "stroke='" + INK + "' stroke-width='3' stroke-dasharray='5 4'";
    svg.append("<path d='M" + x(parent) + " " + (y(parent) + HEIGHT / 2));
    svg.append("L" + x(child) + " " + (y(child) - HEIGHT / 2) + "' " + stroke + "/>\n");
  }

  private void outline(DrawnNode shape) {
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
    String fill = isPlayed(shape) ? palette.strong() : palette.light();
    svg.append(" fill='" + fill + "' stroke='" + palette.strong() + "' stroke-width='1.5'/>\n");
  }

  private void labels(DrawnNode shape) {
    if (shape.kind != Kind.NODE) {
      int drop = shape.kind == Kind.SUBTREE ? 4 : 0;
      text(0, drop - 1, "font-size='12' font-weight='bold'", INK, Explanation.number(shape.count));
      text(
          0, drop + 12, "font-size='11'", INK, shape.kind == Kind.CHAIN ? "nodes" : shape.colour());
      return;
    }
    String ink = isPlayed(shape) ? "white" : INK;
    boolean isX = shape.node == game.x;
    text(0, isX ? 5 : -2, "font-size='14' font-weight='bold'", ink, game.name(shape.node));
    if (!isX) {
      String star = game.winsForBlue(shape.node) ? "★" : "";
      text(0, 13, "font-size='11'", ink, Explanation.number(game.score(shape.node)) + star);
    }
    if (isX || shape.node == game.y || shape.node == game.next) {
      String style = "font-size='17' font-weight='bold' font-style='italic'";
      text(
          -shapeWidth / 2 - 9,
          5,
          style,
          Palette.of(shape).strong(),
          shape.node == game.next ? "▸" : isX ? "x" : "y");
    }
  }

  /** Adds a text element. Characters that do not print have been escaped already. */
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
            + words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
            + "</text>\n");
  }

  private boolean isPlayed(DrawnNode shape) {
    return shape.kind == Kind.NODE && game.isPlayed(shape.node);
  }

  private int x(DrawnNode shape) {
    return (int)
        Math.round(width / 2.0 + (columns.of(shape) - columns.width() / 2) * (shapeWidth + GAP));
  }

  private int y(DrawnNode shape) {
    return top + shape.depth * LEVEL;
  }
}
