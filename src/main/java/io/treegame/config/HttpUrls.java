package io.treegame.config;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;

/** Checks the settings whose value is the URL of an HTTP server. */
public final class HttpUrls {
  private static final int MAX_PORT = 65_535;

  private HttpUrls() {}

  /**
   * Returns the URL, or nothing unless it is an http or https URL with a host. {@link URI} finds no
   * host in a name that holds an underscore, and Java's HTTP client cannot call such a URL.
   */
  public static Optional<URI> parse(String text) {
    try {
      return Optional.of(new URI(text))
          .filter(url -> text.matches("(?i)https?://.*") && url.getHost() != null);
    } catch (URISyntaxException malformed) {
      return Optional.empty();
    }
  }

  /**
   * Returns whether the text is a single URL without a login or a fragment. A comma is refused
   * because Confluent's clients take a list of URLs, which treegame does not.
   */
  static boolean isOneWithoutLogin(String text) {
    return !text.contains(",")
        && parse(text)
            .filter(url -> url.getUserInfo() == null && url.getFragment() == null)
            .filter(url -> url.getPort() <= MAX_PORT)
            .isPresent();
  }
}
