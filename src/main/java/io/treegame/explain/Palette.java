package io.treegame.explain;

/**
 * The blue and vermilion of the Okabe-Ito palette, which are distinguishable with the common kinds
 * of colour blindness.
 */
record Palette(String strong, String light) {
  static final Palette BLUE = new Palette("#0072b2", "#dcedf8");
  static final Palette RED = new Palette("#d55e00", "#fce6d5");

  static Palette of(DrawnNode shape) {
    return shape.blue ? BLUE : RED;
  }
}
