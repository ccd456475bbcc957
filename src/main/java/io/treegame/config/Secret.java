package io.treegame.config;

/** A password or a token, which is left out when what holds it is printed. */
public record Secret(String text) {
  /**
   * Returns whether the text is valid in an HTTP header. Check this first, because Java's HTTP
   * client quotes an invalid value in its exception, which would reveal the secret.
   */
  public boolean fitsInHeader() {
    return text.matches("[!-~]+");
  }

  @Override
  public String toString() {
    return "(hidden)";
  }
}
