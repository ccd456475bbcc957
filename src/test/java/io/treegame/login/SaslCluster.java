package io.treegame.login;

import io.treegame.demo.LocalBroker;
import io.treegame.e2e.Brokers;
import io.treegame.e2e.Program;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** A token endpoint, and a broker with a listener that takes its tokens or a PLAIN password. */
public final class SaslCluster implements AutoCloseable {
  static final String ALLOWED_URLS = "-Dorg.apache.kafka.sasl.oauthbearer.allowed.urls=";
  static final String OAUTH = "org.apache.kafka.common.security.oauthbearer.";

  public final String address = "127.0.0.1:" + LocalBroker.freePort();
  public final LocalBroker broker;
  final TokenEndpoint tokens = new TokenEndpoint();

  public SaslCluster() throws Exception {
    List<String> options = List.of("-XX:TieredStopAtLevel=1", ALLOWED_URLS + tokens.url("/keys"));
    broker = new LocalBroker(LocalBroker.classPathIn(Program.HOME), options);
    String listener = "listener.name.secure.";
    Brokers.addListener(broker, "SECURE", "SASL_PLAINTEXT", address, address)
        .set("sasl.enabled.mechanisms", "OAUTHBEARER,PLAIN")
        .set("sasl.oauthbearer.jwks.endpoint.url", tokens.url("/keys"))
        .set("sasl.oauthbearer.expected.issuer", TokenEndpoint.ISSUER)
        .set("sasl.oauthbearer.expected.audience", TokenEndpoint.AUDIENCE)
        .set(listener + "oauthbearer.sasl.jaas.config", OAUTH + "OAuthBearerLoginModule required;")
        .set(
            listener + "oauthbearer.sasl.server.callback.handler.class",
            OAUTH + "OAuthBearerValidatorCallbackHandler")
        .set(
            listener + "plain.sasl.jaas.config",
            "org.apache.kafka.common.security.plain.PlainLoginModule required user_job=\""
                + VendorLoginModule.PASSWORD
                + "\";")
        .start();
  }

  /** Returns the arguments of a job that logs in as docs/clusters.md says, and ends by itself. */
  public String[] oauth(String secret, String... more) {
    Stream<String> login =
        Stream.of(
            "--until-end",
            "--set=kafka.security.protocol=SASL_PLAINTEXT",
            "--set=kafka.sasl.mechanism=OAUTHBEARER",
            "--set=kafka.sasl.jaas.config=" + OAUTH + "OAuthBearerLoginModule required;",
            "--set=kafka.sasl.login.callback.handler.class="
                + OAUTH
                + "OAuthBearerLoginCallbackHandler",
            "--set=kafka.sasl.oauthbearer.token.endpoint.url=" + tokens.url("/token"),
            "--set=kafka.sasl.oauthbearer.client.credentials.client.id=job",
            "--set=kafka.sasl.oauthbearer.client.credentials.client.secret=" + secret);
    return Stream.concat(login, Stream.of(more)).toArray(String[]::new);
  }

  @Override
  public void close() throws IOException {
    tokens.close();
    broker.close();
  }
}
