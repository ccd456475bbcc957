package io.treegame.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.config.RegistrySettings;
import io.treegame.config.Settings;
import io.treegame.kafka.KafkaFailure;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Sends requests to the registry. Each throws {@link RegistryUnavailableException} if there is no
 * answer.
 */
final class RegistryHttp {
  /**
   * An answer of the registry.
   *
   * @param request is its method and path
   * @param body is the missing node if the body is not JSON, or is oversize
   */
  record Reply(String request, int status, String text, JsonNode body, boolean isOversize) {
    /** A proxy or a wrong path also gives 404, but without a code such as the registry's 40403. */
    boolean isNotFound() {
      return status == 404 && body.path("error_code").asInt(0) / 100 == 404;
    }

    boolean isForbidden() {
      return status == 403;
    }

    boolean isRefusal() {
      return status == 401 || isForbidden();
    }
  }

  static final int MAX_BODY_BYTES = 2 << 20;

  private static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";

  private final RegistrySettings settings;
  private final HttpClient http;

  RegistryHttp(RegistrySettings settings) {
    this.settings = settings;
    // A redirect could lead the credentials to another host.
    HttpClient.Builder builder =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .connectTimeout(settings.timeout().multipliedBy(2));
    if (!settings.caFile().isEmpty()) {
      builder.sslContext(PrivateCa.trusting(settings.caFile()));
    }
    http = builder.build();
  }

  static String subjectPath(String subject) {
    return "/subjects/" + encode(subject);
  }

  static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  Reply get(String path) {
    return getAt(url() + path);
  }

  /** Takes a whole URL on the registry's host. */
  Reply getAt(String url) {
    return send(request(url).build());
  }

  String url() {
    return settings.url();
  }

  Reply post(String path, Map<String, String> fields) {
    var body = HttpRequest.BodyPublishers.ofString(JsonMapper.shared().writeValueAsString(fields));
    return send(request(url() + path).header("Content-Type", MEDIA_TYPE).POST(body).build());
  }

  /** Returns the start of a message about the registry. */
  String name() {
    return "the schema registry at " + settings.url();
  }

  /**
   * Takes the reply to a request for a schema. Returns true if it says that there is none for this
   * user, and false if it holds one.
   */
  boolean hasNoSchema(Reply reply) {
    if (reply.status() == 200 && (reply.isOversize() || reply.body().path("schema").isString())) {
      return false;
    }
    if (reply.isNotFound()) {
      return true;
    }
    if (reply.isForbidden()) {
      // Some registries answer so for a schema that does not exist, and some gateways for a wrong
      // login. A request that takes no right tells the two apart.
      Reply harmless = get("/schemas/types");
      if (harmless.status() == 200 || harmless.status() == 404) {
        return true;
      }
      throw unexpected(harmless);
    }
    if (reply.status() == 401 && get(SchemaFetch.PROBE).status() != 401) {
      throw unavailable("takes the login, but answers " + reply.request() + " with HTTP 401");
    }
    throw unexpected(reply);
  }

  /** Returns the exception for a reply that is not the answer to the request. */
  RegistryUnavailableException unexpected(Reply reply) {
    int status = reply.status();
    if (reply.isRefusal()) {
      // The body is left out, because it may quote the credentials.
      return new RegistryUnavailableException(
          "%s refuses %s with HTTP %d; check the credentials in %s%s"
              .formatted(
                  name(),
                  reply.request(),
                  status,
                  Settings.REGISTRY_USER_INFO.key(),
                  reply.isForbidden() ? ", and what that user is allowed to do" : ""),
          true);
    }
    String cause;
    if (status >= 500 || status == 429) {
      cause = "; it is down or overloaded, so check its own log";
    } else if (status / 100 == 3) {
      cause = ", a redirect, which is not followed; set schema.registry.url to where it leads";
    } else {
      cause =
          ", but not as a registry does; check the path of schema.registry.url (Apicurio's ends in"
              + " /apis/ccompat/v7)";
    }
    return unavailable("answers with HTTP " + status + cause);
  }

  private HttpRequest.Builder request(String url) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url)).header("Accept", MEDIA_TYPE + ", application/json");
    if (!settings.userInfo().isEmpty()) {
      byte[] userInfo = settings.userInfo().getBytes(UTF_8);
      request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(userInfo));
    }
    return request;
  }

  private Reply send(HttpRequest request) {
    HttpResponse<Optional<byte[]>> response = exchange(request);
    byte[] body = response.body().orElse(new byte[0]);
    return new Reply(
        request.method() + " " + request.uri().getRawPath(),
        response.statusCode(),
        new String(body, UTF_8),
        parse(body),
        response.body().isEmpty());
  }

  /** A request's own timeout would cover only the headers, and not a body that never ends. */
  private HttpResponse<Optional<byte[]>> exchange(HttpRequest request) {
    var response = http.sendAsync(request, headers -> new LimitedBody(MAX_BODY_BYTES));
    try {
      return response.get(settings.timeout().toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException silent) {
      throw unavailable(
          "does not answer within "
              + settings.timeout().toMillis()
              + " ms; check it and the network, or raise "
              + Settings.REGISTRY_TIMEOUT.key());
    } catch (ExecutionException failure) {
      throw unavailable(explain(failure));
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw unavailable("had not answered when the wait was interrupted");
    } finally {
      response.cancel(true);
    }
  }

  private static String explain(ExecutionException failure) {
    List<Throwable> causes = KafkaFailure.causes(failure);
    if (causes.stream().anyMatch(SSLException.class::isInstance)) {
      return "fails the TLS handshake ("
          + KafkaFailure.describe(failure)
          + "); check the URL's scheme and host, and "
          + Settings.REGISTRY_CA.key();
    }
    String cause;
    if (causes.stream().anyMatch(UnresolvedAddressException.class::isInstance)) {
      cause = "unknown host";
    } else if (causes.stream().anyMatch(ConnectException.class::isInstance)) {
      cause = "cannot connect";
    } else {
      cause = KafkaFailure.describe(failure);
    }
    return "does not answer (" + cause + "); check that it is running, and schema.registry.url";
  }

  /** Returns the missing node for what is not JSON. */
  static JsonNode parse(byte[] body) {
    try {
      return JsonMapper.shared().readTree(body);
    } catch (JacksonException notJson) {
      return JsonMapper.shared().missingNode();
    }
  }

  private RegistryUnavailableException unavailable(String what) {
    return new RegistryUnavailableException(name() + " " + what, false);
  }
}
