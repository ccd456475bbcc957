package io.treegame.explain;

import java.util.ArrayList;
import java.util.List;

/** Draws a game for a terminal. The text holds all the information, so colour is optional. */
public final class TextPicture {
  private record Row(String branches, String name, DrawnNode shape) {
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
    picture.addRows(new FoldedTree(game).root(), "", "");
    return picture.table()
        + "\n"
        + Explanation.verdict(game)
        + "\n"
        + String.join("\n", Explanation.reasons(game))
        + "\n";
  }

  private void addRows(DrawnNode shape, String branches, String indent) {
    String note = game.note(shape.node);
    String name =
        switch (shape.kind) {
          case NODE -> game.name(shape.node) + (note.isEmpty() ? "" : " (" + note + ")");
          case SUBTREE -> "(subtree of " + Explanation.number(shape.count) + ")";
          case CHAIN -> "(chain of " + Explanation.number(shape.count) + ")";
        };
    rows.add(new Row(branches, name, shape));
    List<DrawnNode> children = shape.children();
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
      DrawnNode shape = row.shape;
      boolean isNode = shape.kind == DrawnNode.Kind.NODE;
      String owner =
          shape.colour() + (shape.node == game.x ? " x" : shape.node == game.y ? " y" : "");
      String score =
          !isNode || shape.node == game.x
              ? ""
              : " ".repeat(9 - owner.length())
                  + Explanation.number(game.score(shape.node))
                  + (game.winsForBlue(shape.node) ? " wins" : "");
      String cells = row.name + " ".repeat(width - row.width()) + owner;
      text.append(row.branches).append(paint(cells, shape)).append(score).append('\n');
    }
    return text.toString();
  }

  private String paint(String text, DrawnNode shape) {
    String bold = shape.kind == DrawnNode.Kind.NODE && game.isPlayed(shape.node) ? "1;" : "";
    return coloured ? "\033[" + bold + (shape.blue ? "94m" : "91m") + text + "\033[0m" : text;
  }
}
