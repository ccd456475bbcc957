package io.treegame.picture;

import java.util.ArrayList;
import java.util.List;

/** Draws a game for a terminal. The words carry everything; colour only repeats them. */
public final class TextPicture {
  private record Row(String branches, String name, Shape shape) {
    int width() {
      return branches.length() + name.length();
    }
  }

  private final Game game;
  private final boolean coloured;
  private final List<Row> rows = new ArrayList<>();

  private TextPicture(Game game, boolean coloured) {
    this.game = game;
    this.coloured = coloured;
  }

  public static String draw(Game game, boolean coloured) {
    TextPicture picture = new TextPicture(game, coloured);
    picture.addRows(new Sketch(game).root(), "", "");
    return picture.table()
        + "\n"
        + Story.verdict(game)
        + "\n"
        + String.join("\n", Story.reasons(game))
        + "\n";
  }

  private void addRows(Shape shape, String branches, String indent) {
    String name =
        switch (shape.kind) {
          case NODE -> String.valueOf(shape.value);
          case SUBTREE -> "(subtree of " + Story.number(shape.count) + ")";
          case CHAIN -> "(chain of " + Story.number(shape.count) + ")";
        };
    rows.add(new Row(branches, name, shape));
    List<Shape> children = shape.children();
    for (int i = 0; i < children.size(); i++) {
      boolean last = i == children.size() - 1;
      String side = shape.hasOnLeft(children.get(i)) ? "L " : "R ";
      addRows(children.get(i), indent + (last ? "└" : "├") + side, indent + (last ? "   " : "│  "));
    }
  }

  private String table() {
    int width = Math.max(4, rows.stream().mapToInt(Row::width).max().orElseThrow()) + 3;
    StringBuilder text =
        new StringBuilder("node" + " ".repeat(width - 4) + "owner    blue's score from there\n");
    for (Row row : rows) {
      Shape shape = row.shape;
      boolean isNode = shape.kind == Shape.Kind.NODE;
      String owner =
          shape.colour() + (shape.value == game.x ? " x" : shape.value == game.y ? " y" : "");
      String score =
          !isNode || shape.value == game.x
              ? ""
              : " ".repeat(9 - owner.length())
                  + Story.number(game.score(shape.value))
                  + (game.winsForBlue(shape.value) ? " wins" : "");
      String cells = row.name + " ".repeat(width - row.width()) + owner;
      text.append(row.branches).append(paint(cells, shape)).append(score).append('\n');
    }
    return text.toString();
  }

  private String paint(String text, Shape shape) {
    String bold = shape.value == game.x || shape.value == game.y ? "1;" : "";
    return coloured ? "\033[" + bold + (shape.blue ? "94m" : "91m") + text + "\033[0m" : text;
  }
}
