package io.treegame.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegistrySettingsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          http://me:hunter2@host      | ''      | must not hold a user or password
          https://host/?token=hunter2 | ''      | one http or https URL
          http://a:8081,http://b:8081 | ''      | one http or https URL
          host:8081                   | ''      | one http or https URL
          http://host                 | hunter2 | USER:PASSWORD
          ''                          | ''      | output.format=avro needs a schema registry
          """)
  void aWrongSettingIsNamedButNotQuoted(String url, String userInfo, String words) {
    assertThatThrownBy(() -> settings(url, userInfo))
        .isInstanceOf(InvalidSettingException.class)
        .hasMessageContaining(words)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          basic.auth.user.info=a:hunter2 bearer.auth.token=hunter2 | user.info and schema.registry.bearer.auth.token exclude each other
          bearer.auth.token=hunter2 ENDPOINT=https://idp           | exclude each other
          basic.auth.credentials.source=USER_INFO                  | needs schema.registry.basic.auth.user.info
          bearer.auth.credentials.source=static_token              | needs schema.registry.bearer.auth.token
          bearer.auth.credentials.source=OAUTHBEARER bearer.auth.token=hunter2 | needs schema.registry.bearer.auth.issuer
          bearer.auth.credentials.source=CUSTOM                    | must be STATIC_TOKEN or OAUTHBEARER
          bearer.auth.token=hunter2\\nmore                         | without a space or a line break
          bearer.auth.client.secret=hunter2                        | needs schema.registry.bearer.auth.issuer
          ENDPOINT=https://idp bearer.auth.client.secret=hunter2   | needs schema.registry.bearer.auth.client.id
          ENDPOINT=https://idp bearer.auth.client.id=job           | needs schema.registry.bearer.auth.client.secret
          ENDPOINT=https://job:hunter2@idp                         | without a user or password
          ENDPOINT=file:token                                      | file:/PATH
          ENDPOINT=file:/token bearer.auth.client.secret=hunter2   | has no use
          bearer.auth.logical.cluster=lsrc-1                       | needs schema.registry.bearer.auth.token or
          ssl.ca.location=a ssl.truststore.location=b              | exclude each other
          ssl.certificate.location=a ssl.keystore.location=b       | exclude each other
          ssl.key.location=a                                       | needs schema.registry.ssl.certificate.location
          ssl.keystore.password=hunter2                            | needs schema.registry.ssl.keystore.location
          ssl.key.password=hunter2                                 | needs schema.registry.ssl.keystore.location or
          ssl.keystore.location=a ssl.keystore.type=PKCS11         | must be JKS or PKCS12 or PEM
          url=http://host ssl.keystore.location=a                  | needs an https URL
          """)
  void aLoginThatIsIncompleteOrContradictsItselfIsRefused(String settings, String words) {
    var given = new HashMap<>(Map.of("schema.registry.url", "https://host"));
    for (String setting : settings.split(" +", 0)) {
      String[] parts = setting.replace("ENDPOINT", "bearer.auth.issuer.endpoint.url").split("=", 2);
      given.put("schema.registry." + parts[0], parts[1].translateEscapes());
    }
    assertThatThrownBy(() -> RegistrySettings.from(new Settings(given)))
        .isInstanceOf(InvalidSettingException.class)
        .hasMessageContaining(words)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource({
    "bearer.auth.token, did you mean schema.registry.bearer.auth.token?",
    "bearer.auth.custom.provider.class, unknown setting bearer.auth.custom.provider.class",
    "hunter2, not shown"
  })
  void aKeyFromAConfluentClientIsNamedEvenBesideASecret(String key, String words) {
    Set<String> keys = Set.of(key, Settings.REGISTRY_CLIENT_SECRET.key());
    assertThatThrownBy(() -> new KeyCheck(Set.of()).require(keys, "a file"))
        .hasMessageContaining(words);
  }

  @Test
  void aUrlMayHaveAPathAndThePasswordIsNotPrinted() {
    StreamSettings settings = settings("https://host/apis/ccompat/v7/", "me:hunter2");
    assertThat(settings.registry().orElseThrow().url()).isEqualTo("https://host/apis/ccompat/v7");
    assertThat(settings.toString()).doesNotContain("hunter2");
  }

  private static StreamSettings settings(String url, String userInfo) {
    var given =
        Map.of(
            Settings.REGISTRY_URL.key(),
            url,
            Settings.REGISTRY_USER_INFO.key(),
            userInfo,
            Settings.OUTPUT_FORMAT.key(),
            "avro");
    return StreamSettings.from(new Settings(given), false, false);
  }
}
