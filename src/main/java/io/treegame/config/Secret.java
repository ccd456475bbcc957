package io.treegame.config;

/** A password or a token, which is left out when what holds it is printed. */
public record Secret(String text) {
  /** Returns whether a header can carry the text. Java would quote it in an error if not. */
  public boolean fitsInHeader() {
    return text.matches("[!-~]+");
  }

  @Override
  public String toString() {
    return "(hidden)";
  }
}
