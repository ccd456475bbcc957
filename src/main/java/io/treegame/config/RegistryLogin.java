package io.treegame.config;

import static io.treegame.config.Settings.REGISTRY_BASIC_SOURCE;
import static io.treegame.config.Settings.REGISTRY_BEARER_SOURCE;
import static io.treegame.config.Settings.REGISTRY_CLIENT_ID;
import static io.treegame.config.Settings.REGISTRY_CLIENT_SECRET;
import static io.treegame.config.Settings.REGISTRY_SCOPE;
import static io.treegame.config.Settings.REGISTRY_TOKEN;
import static io.treegame.config.Settings.REGISTRY_TOKEN_URL;
import static io.treegame.config.Settings.REGISTRY_USER_INFO;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/** What goes into the Authorization header of a request to the schema registry. */
public sealed interface RegistryLogin {
  /** Returns the keys of the settings that hold this login. */
  List<String> keys();

  /** No header. */
  record None() implements RegistryLogin {
    @Override
    public List<String> keys() {
      return List.of();
    }
  }

  /** USER:PASSWORD. */
  record Basic(Secret userInfo) implements RegistryLogin {
    @Override
    public List<String> keys() {
      return List.of(REGISTRY_USER_INFO.key());
    }
  }

  /** A bearer token that never changes. */
  record StaticToken(Secret token) implements RegistryLogin {
    @Override
    public List<String> keys() {
      return List.of(REGISTRY_TOKEN.key());
    }
  }

  /** A bearer token in a file, which another program replaces before it expires. */
  record TokenFile(Path file) implements RegistryLogin {
    @Override
    public List<String> keys() {
      return List.of(REGISTRY_TOKEN_URL.key());
    }
  }

  /** Bearer tokens from OAuth's client credentials grant. The scope may be empty. */
  record OAuth(URI endpoint, String clientId, Secret clientSecret, String scope)
      implements RegistryLogin {
    @Override
    public List<String> keys() {
      return List.of("schema.registry.bearer.auth.*");
    }
  }

  /** Reads the login, and refuses settings that are incomplete or belong to different ones. */
  static RegistryLogin from(Settings settings) {
    var given = new Combinations(settings);
    given.atMostOne(List.of(REGISTRY_USER_INFO, REGISTRY_TOKEN, REGISTRY_TOKEN_URL));
    given.needs(REGISTRY_BASIC_SOURCE, REGISTRY_USER_INFO);
    boolean isStatic = settings.get(REGISTRY_BEARER_SOURCE).equals("STATIC_TOKEN");
    given.needs(REGISTRY_BEARER_SOURCE, isStatic ? REGISTRY_TOKEN : REGISTRY_TOKEN_URL);
    for (var ofClient : List.of(REGISTRY_CLIENT_ID, REGISTRY_CLIENT_SECRET, REGISTRY_SCOPE)) {
      given.needs(ofClient, REGISTRY_TOKEN_URL);
      if (given.has(ofClient) && isFile(settings.get(REGISTRY_TOKEN_URL))) {
        throw new InvalidSettingException(
            ofClient.key() + " has no use, because " + REGISTRY_TOKEN_URL.key() + " is a file");
      }
    }
    if (given.has(REGISTRY_USER_INFO)) {
      return basic(settings.get(REGISTRY_USER_INFO));
    }
    if (given.has(REGISTRY_TOKEN)) {
      return new StaticToken(new Secret(RegistrySettings.headerValue(settings, REGISTRY_TOKEN)));
    }
    if (!given.has(REGISTRY_TOKEN_URL)) {
      return new None();
    }
    String url = settings.get(REGISTRY_TOKEN_URL);
    return isFile(url) ? tokenFile(url) : oauth(url, settings);
  }

  private static Basic basic(String userInfo) {
    if (!userInfo.contains(":")) {
      throw new InvalidSettingException(
          REGISTRY_USER_INFO.key() + " must have the form USER:PASSWORD");
    }
    return new Basic(new Secret(userInfo));
  }

  private static boolean isFile(String url) {
    return url.startsWith("file:");
  }

  private static TokenFile tokenFile(String url) {
    try {
      return new TokenFile(Path.of(URI.create(url)));
    } catch (IllegalArgumentException malformed) {
      throw wrongEndpoint();
    }
  }

  private static OAuth oauth(String url, Settings settings) {
    if (!HttpUrls.isOneWithoutLogin(url)) {
      throw wrongEndpoint();
    }
    var given = new Combinations(settings);
    given.needs(REGISTRY_TOKEN_URL, REGISTRY_CLIENT_ID);
    given.needs(REGISTRY_TOKEN_URL, REGISTRY_CLIENT_SECRET);
    return new OAuth(
        URI.create(url),
        settings.get(REGISTRY_CLIENT_ID),
        new Secret(settings.get(REGISTRY_CLIENT_SECRET)),
        settings.get(REGISTRY_SCOPE));
  }

  private static InvalidSettingException wrongEndpoint() {
    return new InvalidSettingException(
        REGISTRY_TOKEN_URL.key()
            + " must be one http or https URL without a user or password, or file:/PATH");
  }
}
