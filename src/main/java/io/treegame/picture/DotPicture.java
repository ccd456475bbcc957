package io.treegame.picture;

import io.treegame.picture.Shape.Kind;

/** Writes a game in Graphviz's language. */
public final class DotPicture {
  private DotPicture() {}

  public static String draw(Game game) {
    StringBuilder dot = new StringBuilder("digraph game {\n");
    dot.append("  label=\"").append(Story.verdict(game)).append("\\l");
    Story.reasons(game).forEach(sentence -> dot.append(sentence).append("\\l"));
    dot.append(
        """
        The second number in a node is blue's score from there.\\l";
          labelloc=t; ordering=out; fontname=Helvetica;
          node [style=filled, fontname=Helvetica];
          edge [dir=none, fontname=Helvetica, fontsize=10];
        """);
    for (Shape shape : new Sketch(game).shapes) {
      dot.append("  ")
          .append(shape.value)
          .append(" [")
          .append(attributes(shape, game))
          .append("];\n");
      for (Shape child : shape.children()) {
        dot.append("  ").append(shape.value).append(" -> ").append(child.value);
        dot.append(shape.hasOnLeft(child) ? " [label=L" : " [label=R");
        dot.append(child.blue == shape.blue ? "];\n" : ", style=dashed, penwidth=3];\n");
      }
    }
    return dot.append("}\n").toString();
  }

  private static String attributes(Shape shape, Game game) {
    String label;
    if (shape.kind != Kind.NODE) {
      label =
          (shape.kind == Kind.CHAIN ? "chain of\\n" : "subtree of\\n") + Story.nodes(shape.count);
    } else if (shape.value == game.x) {
      label = "x = " + shape.value;
    } else {
      label = (shape.value == game.y ? "y = " : "") + shape.value + "\\n" + game.score(shape.value);
    }
    Palette palette = Palette.of(shape);
    return "label=\"%s\", shape=%s, color=\"%s\", fillcolor=\"%s\", penwidth=%s"
        .formatted(
            label,
            shape.blue ? "ellipse" : "box",
            palette.strong(),
            palette.light(),
            shape.value == game.x || shape.value == game.y ? "4" : "1");
  }
}
