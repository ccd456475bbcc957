package io.treegame.config;

import static io.treegame.config.Settings.REGISTRY_CA;
import static io.treegame.config.Settings.REGISTRY_CERTIFICATE;
import static io.treegame.config.Settings.REGISTRY_KEY;
import static io.treegame.config.Settings.REGISTRY_KEYSTORE;
import static io.treegame.config.Settings.REGISTRY_KEYSTORE_PASSWORD;
import static io.treegame.config.Settings.REGISTRY_KEYSTORE_TYPE;
import static io.treegame.config.Settings.REGISTRY_KEY_PASSWORD;
import static io.treegame.config.Settings.REGISTRY_TRUSTSTORE;
import static io.treegame.config.Settings.REGISTRY_TRUSTSTORE_PASSWORD;
import static io.treegame.config.Settings.REGISTRY_TRUSTSTORE_TYPE;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The files for TLS with the schema registry.
 *
 * @param trusted the certificates to trust, or nothing for Java's own
 * @param client the client certificate, for mutual TLS
 */
public record RegistryTls(Optional<Store> trusted, Optional<Store> client, Secret keyPassword) {
  /**
   * Certificates, and maybe a private key.
   *
   * @param name is the key of the setting, or of both, for messages
   * @param files is one key store, or PEM files that are read as one
   */
  public record Store(String name, List<Path> files, Secret password) {}

  static RegistryTls from(Settings settings) {
    var given = new Combinations(settings);
    given.atMostOne(List.of(REGISTRY_CA, REGISTRY_TRUSTSTORE));
    given.atMostOne(List.of(REGISTRY_CERTIFICATE, REGISTRY_KEYSTORE));
    given.needs(REGISTRY_TRUSTSTORE_PASSWORD, REGISTRY_TRUSTSTORE);
    given.needs(REGISTRY_TRUSTSTORE_TYPE, REGISTRY_TRUSTSTORE);
    given.needs(REGISTRY_KEYSTORE_PASSWORD, REGISTRY_KEYSTORE);
    given.needs(REGISTRY_KEYSTORE_TYPE, REGISTRY_KEYSTORE);
    given.needs(REGISTRY_KEY, REGISTRY_CERTIFICATE);
    given.needsOneOf(REGISTRY_KEY_PASSWORD, List.of(REGISTRY_KEYSTORE, REGISTRY_CERTIFICATE));
    var keyPassword =
        given.has(REGISTRY_KEY_PASSWORD) ? REGISTRY_KEY_PASSWORD : REGISTRY_KEYSTORE_PASSWORD;
    return new RegistryTls(
        store(given, List.of(REGISTRY_CA, REGISTRY_TRUSTSTORE), REGISTRY_TRUSTSTORE_PASSWORD),
        store(
            given,
            List.of(REGISTRY_KEYSTORE, REGISTRY_CERTIFICATE, REGISTRY_KEY),
            REGISTRY_KEYSTORE_PASSWORD),
        new Secret(settings.get(keyPassword)));
  }

  private static Optional<Store> store(
      Combinations given, List<Setting<String>> locations, Setting<String> password) {
    List<Setting<String>> used = locations.stream().filter(given::has).toList();
    if (used.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Store(
            String.join(" and ", used.stream().map(Setting::key).toList()),
            used.stream().map(location -> Path.of(given.settings().get(location))).toList(),
            new Secret(given.settings().get(password))));
  }
}
