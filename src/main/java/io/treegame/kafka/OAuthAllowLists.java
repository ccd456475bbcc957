package io.treegame.kafka;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.SaslConfigs;

/**
 * Lets Kafka's OAuth login use the URLs and files that the user's settings name. Kafka refuses all
 * that two system properties do not list, which protects a server that takes client settings from
 * other people. Here, whoever writes the settings also starts the JVM.
 */
final class OAuthAllowLists {
  private static final String URLS = "org.apache.kafka.sasl.oauthbearer.allowed.urls";
  private static final String FILES = "org.apache.kafka.sasl.oauthbearer.allowed.files";

  private static final List<String> URL_SETTINGS =
      List.of(
          SaslConfigs.SASL_OAUTHBEARER_TOKEN_ENDPOINT_URL,
          SaslConfigs.SASL_OAUTHBEARER_JWKS_ENDPOINT_URL);
  private static final List<String> FILE_SETTINGS =
      List.of(
          SaslConfigs.SASL_OAUTHBEARER_ASSERTION_FILE,
          SaslConfigs.SASL_OAUTHBEARER_ASSERTION_PRIVATE_KEY_FILE,
          SaslConfigs.SASL_OAUTHBEARER_ASSERTION_TEMPLATE_FILE);

  private OAuthAllowLists() {}

  /** Sets each of the two system properties, unless the user has set it. */
  static void allow(AbstractConfig... clients) {
    setIfAbsent(URLS, values(URL_SETTINGS, clients));
    // Kafka looks a file up by its absolute path.
    setIfAbsent(
        FILES, values(FILE_SETTINGS, clients).map(file -> new File(file).getAbsolutePath()));
  }

  private static Stream<String> values(List<String> settings, AbstractConfig... clients) {
    return Arrays.stream(clients)
        .flatMap(client -> settings.stream().map(client::getString))
        .filter(Objects::nonNull);
  }

  private static void setIfAbsent(String property, Stream<String> values) {
    List<String> allowed = values.distinct().toList();
    if (!allowed.isEmpty() && System.getProperty(property) == null) {
      System.setProperty(property, String.join(",", allowed));
    }
  }
}
