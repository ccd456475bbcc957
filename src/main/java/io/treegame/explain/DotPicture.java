package io.treegame.explain;

import io.treegame.explain.DrawnNode.Kind;
import io.treegame.query.Label;

/** Writes a game in Graphviz's DOT language. */
public final class DotPicture {
  private DotPicture() {}

  public static String draw(Game game) {
    StringBuilder dot = new StringBuilder("digraph game {\n");
    dot.append("  label=\"").append(Explanation.verdict(game)).append("\\l");
    Explanation.reasons(game).forEach(sentence -> dot.append(escaped(sentence)).append("\\l"));
    dot.append(
        """
        The second number in a node is blue's score from there.\\l";
          labelloc=t; ordering=out; fontname=Helvetica;
          node [style=filled, fontname=Helvetica];
          edge [dir=none, fontname=Helvetica, fontsize=10];
        """);
    for (DrawnNode shape : new FoldedTree(game).shapes) {
      dot.append("  ")
          .append(id(shape, game))
          .append(" [")
          .append(attributes(shape, game))
          .append("];\n");
      for (DrawnNode child : shape.children()) {
        dot.append("  ").append(id(shape, game)).append(" -> ").append(id(child, game));
        dot.append(shape.hasOnLeft(child) ? " [label=L" : " [label=R");
        dot.append(child.blue == shape.blue ? "];\n" : ", style=dashed, penwidth=3];\n");
      }
    }
    return dot.append("}\n").toString();
  }

  private static String attributes(DrawnNode shape, Game game) {
    String label;
    if (shape.kind != Kind.NODE) {
      label =
          (shape.kind == Kind.CHAIN ? "chain of\\n" : "subtree of\\n")
              + Explanation.nodes(shape.count);
    } else if (shape.node == game.x) {
      label = "x = " + escaped(game.name(shape.node));
    } else {
      label =
          (shape.node == game.y ? "y = " : "")
              + escaped(game.name(shape.node))
              + "\\n"
              + game.score(shape.node);
    }
    String note = shape.kind == Kind.NODE ? game.note(shape.node) : "";
    Palette palette = Palette.of(shape);
    return "label=\"%s\", shape=%s, color=\"%s\", fillcolor=\"%s\", penwidth=%s"
        .formatted(
            note.isEmpty() ? label : label + "\\n(" + note + ")",
            shape.blue ? "ellipse" : "box",
            palette.strong(),
            palette.light(),
            shape.kind == Kind.NODE && game.isPlayed(shape.node) ? "4" : "1");
  }

  /** A number is its own id. Any other label stays out of the graph's structure. */
  private static String id(DrawnNode shape, Game game) {
    Label label = game.tree.label(shape.node);
    return label.isNumber() ? label.plain() : "node" + shape.node;
  }

  /** Graphviz reads both backslash escapes and HTML entities in a label. */
  private static String escaped(String text) {
    return text.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;");
  }
}
