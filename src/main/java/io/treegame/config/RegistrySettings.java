package io.treegame.config;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The checked settings of the schema registry.
 *
 * @param url has no credentials and no slash at its end, so it is safe to print
 * @param headers go with every request
 * @param timeout for one request and its whole answer
 */
public record RegistrySettings(
    String url,
    RegistryLogin login,
    Map<String, String> headers,
    RegistryTls tls,
    Duration timeout) {
  /** Confluent Cloud learns from these which registry a token is for, and whose rights apply. */
  private static final Map<String, Setting<String>> BEARER_HEADERS =
      Map.of(
          "target-sr-cluster", Settings.REGISTRY_LOGICAL_CLUSTER,
          "Confluent-Identity-Pool-Id", Settings.REGISTRY_IDENTITY_POOL);

  /** Reads the settings, of which the URL must be set. No error quotes a secret. */
  public static RegistrySettings from(Settings settings) {
    String url = settings.get(Settings.REGISTRY_URL);
    if (url.contains("@")) {
      throw new InvalidSettingException(
          Settings.REGISTRY_URL.key()
              + " must not hold a user or password; put them in "
              + Settings.REGISTRY_USER_INFO.key());
    }
    if (!HttpUrls.isOneWithoutLogin(url) || url.contains("?")) {
      throw new InvalidSettingException(
          Settings.REGISTRY_URL.key()
              + " must be one http or https URL without a query, such as http://localhost:8081");
    }
    var registry =
        new RegistrySettings(
            url.replaceFirst("/+$", ""),
            RegistryLogin.from(settings),
            bearerHeaders(settings),
            RegistryTls.from(settings),
            Duration.ofMillis(settings.get(Settings.REGISTRY_TIMEOUT)));
    if (registry.tls.client().isPresent() && !registry.isHttps()) {
      throw new InvalidSettingException(
          "the client certificate in %s needs an https URL in %s"
              .formatted(registry.tls.client().get().name(), Settings.REGISTRY_URL.key()));
    }
    return registry;
  }

  /** Returns these settings, with a timeout no longer than this. */
  public RegistrySettings within(Duration limit) {
    return timeout.compareTo(limit) <= 0
        ? this
        : new RegistrySettings(url, login, headers, tls, limit);
  }

  public boolean isHttps() {
    return url.matches("(?i)https:.*");
  }

  /** Names the settings by which the registry knows the job, if there are any. */
  public Optional<String> loginKeys() {
    List<String> keys = new ArrayList<>(login.keys());
    tls.client().ifPresent(certificate -> keys.add(certificate.name()));
    return keys.isEmpty() ? Optional.empty() : Optional.of(String.join(" and ", keys));
  }

  /** Leaves the login out. */
  @Override
  public String toString() {
    return url;
  }

  static String headerValue(Settings settings, Setting<String> setting) {
    String value = settings.get(setting);
    if (!new Secret(value).fitsInHeader()) {
      throw new InvalidSettingException(
          setting.key() + " must be one word of ASCII, without a space or a line break");
    }
    return value;
  }

  private static Map<String, String> bearerHeaders(Settings settings) {
    var given = new Combinations(settings);
    Map<String, String> headers = new HashMap<>();
    BEARER_HEADERS.forEach(
        (header, setting) -> {
          given.needsOneOf(setting, List.of(Settings.REGISTRY_TOKEN, Settings.REGISTRY_TOKEN_URL));
          if (given.has(setting)) {
            headers.put(header, headerValue(settings, setting));
          }
        });
    return Map.copyOf(headers);
  }
}
