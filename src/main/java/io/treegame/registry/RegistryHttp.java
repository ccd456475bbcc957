package io.treegame.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.config.RegistrySettings;
import io.treegame.config.Settings;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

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

  private static final String ANY_LOGIN =
      Settings.REGISTRY_USER_INFO.key()
          + ", schema.registry.bearer.auth.* or a client certificate, none of which is set";

  private final RegistrySettings settings;
  private final HttpEndpoint registry;
  private final Login login;

  RegistryHttp(RegistrySettings settings) {
    this.settings = settings;
    registry =
        new HttpEndpoint(
            name(),
            Settings.REGISTRY_URL,
            TlsFiles.forRegistry(settings.tls()),
            settings.timeout());
    login = Login.of(settings);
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
    return send(request(url));
  }

  String url() {
    return settings.url();
  }

  Reply post(String path, Map<String, String> fields) {
    var body = HttpRequest.BodyPublishers.ofString(JsonMapper.shared().writeValueAsString(fields));
    return send(request(url() + path).header("Content-Type", MEDIA_TYPE).POST(body));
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
      // 403 is ambiguous. Some registries, such as Redpanda and Karapace, answer it both for a
      // schema that does not exist and for one that the user may not read. Some gateways answer it
      // for a wrong login. A request that needs no permission shows whether the login works.
      Reply harmless = get("/schemas/types");
      if (harmless.status() == 200 || harmless.status() == 404) {
        return true;
      }
      throw unexpected(harmless);
    }
    // A 401 for this id alone is no wrong login, so the job waits and does not end.
    if (reply.status() == 401 && get(SchemaFetch.PROBE).status() != 401) {
      throw registry.outage("takes the login, but answers " + reply.request() + " with HTTP 401");
    }
    throw unexpected(reply);
  }

  /** Returns the exception for a reply that is not the answer to the request. */
  RegistryUnavailableException unexpected(Reply reply) {
    int status = reply.status();
    if (reply.isRefusal()) {
      // The body is left out, because it may quote the credentials.
      return registry.refusal(
          "refuses %s with HTTP %d; check the credentials in %s%s"
              .formatted(
                  reply.request(),
                  status,
                  settings.loginKeys().orElse(ANY_LOGIN),
                  reply.isForbidden() ? ", and what that user is allowed to do" : ""));
    }
    String cure = "check the path of schema.registry.url (Apicurio's ends in /apis/ccompat/v7)";
    if (status == 400 && settings.isHttps()) {
      // A proxy such as nginx completes the handshake, and only then objects to the certificate.
      cure += ", or whether it " + registry.clientCertificateProblem();
    }
    return registry.unexpected(status, "but not as a registry does; " + cure);
  }

  private HttpRequest.Builder request(String url) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url)).header("Accept", MEDIA_TYPE + ", application/json");
    settings.headers().forEach(request::header);
    return request;
  }

  private Reply send(HttpRequest.Builder request) {
    String authorization = login.authorization();
    Reply reply = send(request, authorization);
    return reply.status() == 401 && login.renewAfterRefusalOf(authorization)
        ? send(request, login.authorization())
        : reply;
  }

  private Reply send(HttpRequest.Builder builder, String authorization) {
    if (!authorization.isEmpty()) {
      builder.setHeader("Authorization", authorization);
    }
    HttpRequest request = builder.build();
    HttpResponse<Optional<byte[]>> response = registry.send(request, MAX_BODY_BYTES);
    byte[] bytes = response.body().orElse(new byte[0]);
    JsonNode body = parse(bytes);
    // An error's message may be shown to the user, and a server may quote the request in it.
    if (body instanceof ObjectNode error && error.path("message").isString()) {
      error.put("message", Login.hide(authorization, error.path("message").asString()));
    }
    return new Reply(
        request.method() + " " + request.uri().getRawPath(),
        response.statusCode(),
        new String(bytes, UTF_8),
        body,
        response.body().isEmpty());
  }

  /** Returns the missing node for what is not JSON. */
  static JsonNode parse(byte[] body) {
    try {
      return JsonMapper.shared().readTree(body);
    } catch (JacksonException notJson) {
      return JsonMapper.shared().missingNode();
    }
  }
}
