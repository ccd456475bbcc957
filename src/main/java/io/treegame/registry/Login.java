package io.treegame.registry;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.micrometer.core.instrument.Clock;
import io.treegame.config.RegistryLogin;
import io.treegame.config.RegistrySettings;
import io.treegame.config.Secret;
import io.treegame.config.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;

/** Supplies the Authorization header of requests to the registry. Any thread may call it. */
interface Login {
  String BASIC = "Basic ";
  String BEARER = "Bearer ";

  /**
   * Returns the header's value, or the empty text for no header.
   *
   * @throws RegistryUnavailableException if there is no token now
   */
  String authorization();

  /**
   * Is told a header value that the registry has refused. Returns whether to repeat the request,
   * because {@link #authorization} will give a newer value.
   */
  default boolean renewAfterRefusalOf(String authorization) {
    return false;
  }

  static Login of(RegistrySettings settings) {
    RegistryLogin login = settings.login();
    if (login instanceof RegistryLogin.Basic basic) {
      return () -> basic(basic.userInfo().text());
    }
    if (login instanceof RegistryLogin.StaticToken fixed) {
      return () -> BEARER + fixed.token().text();
    }
    if (login instanceof RegistryLogin.TokenFile token) {
      return () -> BEARER + readToken(token.file());
    }
    if (login instanceof RegistryLogin.OAuth client) {
      return new TokenCache(new TokenEndpoint(client, settings)::fetch, Clock.SYSTEM);
    }
    return () -> "";
  }

  static String basic(String userInfo) {
    return BASIC + Base64.getEncoder().encodeToString(userInfo.getBytes(UTF_8));
  }

  /** Returns the text without the secret that this value of the header holds. */
  static String hide(String authorization, String text) {
    String credentials = authorization.substring(authorization.indexOf(' ') + 1);
    String hidden = without(credentials, text);
    if (authorization.startsWith(BASIC)) {
      String userInfo = new String(Base64.getDecoder().decode(credentials), UTF_8);
      return without(userInfo.substring(userInfo.indexOf(':') + 1), hidden);
    }
    return hidden;
  }

  private static String without(String secret, String text) {
    return secret.isEmpty() ? text : text.replace(secret, "(hidden)");
  }

  /** A file that is not there yet is an outage, because its writer may start after the job. */
  private static String readToken(Path file) {
    String problem;
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(TokenEndpoint.MAX_BYTES);
      var token = new Secret(new String(bytes, ISO_8859_1).strip());
      if (token.fitsInHeader() && bytes.length < TokenEndpoint.MAX_BYTES) {
        return token.text();
      }
      problem = "does not hold just a token";
    } catch (IOException unreadable) {
      problem = "cannot be read";
    }
    throw new RegistryUnavailableException(
        "the schema registry's token file %s %s; check the program that writes it, and %s"
            .formatted(file, problem, Settings.REGISTRY_TOKEN_URL.key()),
        false);
  }
}
