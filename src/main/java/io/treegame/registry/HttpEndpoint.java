package io.treegame.registry;

import io.treegame.config.InvalidSettingException;
import io.treegame.config.RegistryTls.Store;
import io.treegame.config.Setting;
import io.treegame.config.Settings;
import io.treegame.kafka.KafkaFailure;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;

/**
 * One server, which is the registry or its token endpoint. Bounds the time and the size of its
 * answers, and says why there is none.
 */
final class HttpEndpoint {
  /** The alerts of TLS with which a server objects to a client certificate, or to having none. */
  private static final String CERTIFICATE_ALERT = ".*alert: (\\w*certificate\\w*|unknown_ca).*";

  private final String name;
  private final String urlKey;
  private final TlsFiles tls;
  private final Duration timeout;
  private List<Long> tlsVersion;
  private HttpClient client;

  /** Takes the words with which a message about the server starts, and the setting of its URL. */
  HttpEndpoint(String name, Setting<String> url, TlsFiles tls, Duration timeout) {
    this.name = name;
    urlKey = url.key();
    this.tls = tls;
    this.timeout = timeout;
    tlsVersion = tls.version();
    client = newClient(tls, timeout);
  }

  /**
   * Returns the answer, whose body is missing if it is over the limit.
   *
   * @throws RegistryUnavailableException if there is no answer
   */
  HttpResponse<Optional<byte[]>> send(HttpRequest request, int maxBodyBytes) {
    var response = client().sendAsync(request, headers -> new LimitedBody(maxBodyBytes));
    try {
      // A request's own timeout would cover only the headers, and not a body that never ends.
      return response.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException silent) {
      throw outage(
          "does not answer within %d ms; check it and the network, or raise %s"
              .formatted(timeout.toMillis(), Settings.REGISTRY_TIMEOUT.key()));
    } catch (ExecutionException failure) {
      throw outage(explain(failure, request.uri().getScheme().equalsIgnoreCase("https")));
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw outage("had not answered when the wait was interrupted");
    } finally {
      response.cancel(true);
    }
  }

  /** Returns the exception for a status that is neither the answer nor a refusal. */
  RegistryUnavailableException unexpected(int status, String ifNoKnownCause) {
    String cause;
    if (status >= 500 || status == 429) {
      cause = "; it is down or overloaded, so check its own log";
    } else if (status / 100 == 3) {
      cause = ", a redirect, which is not followed; set " + urlKey + " to where it leads";
    } else {
      cause = ", " + ifNoKnownCause;
    }
    return outage("answers with HTTP " + status + cause);
  }

  RegistryUnavailableException outage(String what) {
    return new RegistryUnavailableException(name + " " + what, false);
  }

  RegistryUnavailableException refusal(String what) {
    return new RegistryUnavailableException(name + " " + what, true);
  }

  /** Completes the sentence "The server ...". */
  String clientCertificateProblem() {
    return tls.settings()
        .client()
        .map(certificate -> "refuses the client certificate in " + certificate.name())
        .orElse(
            "needs a client certificate, in %s or %s"
                .formatted(Settings.REGISTRY_CERTIFICATE.key(), Settings.REGISTRY_KEYSTORE.key()));
  }

  /** Certificates are often renewed in place, and the job may outlive the ones it started with. */
  private synchronized HttpClient client() {
    List<Long> version = tls.version();
    if (!version.equals(tlsVersion)) {
      try {
        client = newClient(tls, timeout);
      } catch (InvalidSettingException halfWritten) {
        throw outage("is not asked, because a file has changed: " + halfWritten.getMessage());
      }
      tlsVersion = version;
    }
    return client;
  }

  private static HttpClient newClient(TlsFiles tls, Duration timeout) {
    // A redirect could lead the credentials to another host.
    HttpClient.Builder builder =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .connectTimeout(timeout.multipliedBy(2));
    tls.read().ifPresent(builder::sslContext);
    return builder.build();
  }

  private String explain(ExecutionException failure, boolean isHttps) {
    String cure = "; check that it is running, and " + urlKey;
    if (has(failure, UnresolvedAddressException.class)) {
      return "does not answer (unknown host)" + cure;
    }
    boolean isOfTls = has(failure, SSLException.class);
    if (!isOfTls && has(failure, ConnectException.class)) {
      return "does not answer (cannot connect)" + cure;
    }
    // Under TLS 1.3, a server that objects to the client's certificate often just hangs up.
    String orCertificate = isHttps ? ", or whether it " + clientCertificateProblem() : "";
    if (!isOfTls) {
      // Java's message is left out, because it quotes the answer, which may echo the credentials.
      return "does not answer (it hangs up, or does not speak HTTP)" + cure + orCertificate;
    }
    String detail = KafkaFailure.describe(failure);
    String handshake = "fails the TLS handshake (" + detail + ")";
    if (has(failure, CertificateException.class)) {
      String trusted = tls.settings().trusted().map(Store::name).orElse(Settings.REGISTRY_CA.key());
      return handshake + "; check the URL's host, and " + trusted;
    }
    return detail.matches(CERTIFICATE_ALERT)
        ? handshake + "; it " + clientCertificateProblem()
        : handshake + "; check the scheme of " + urlKey + orCertificate;
  }

  private static boolean has(Throwable failure, Class<? extends Throwable> cause) {
    return KafkaFailure.causes(failure).stream().anyMatch(cause::isInstance);
  }
}
