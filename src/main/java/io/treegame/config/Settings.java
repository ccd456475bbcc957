package io.treegame.config;

import io.treegame.format.Format;
import io.treegame.query.Layout;
import io.treegame.query.QuerySettings;
import io.treegame.query.Rules;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Every setting's definition and, as an instance, the values that a user gave. */
public final class Settings {
  private static final Map<String, Setting<?>> DEFINITIONS = new LinkedHashMap<>();

  public static final Setting<String> BOOTSTRAP_SERVERS =
      define(
          "kafka.bootstrap.servers",
          ValueType.text("HOST:PORT"),
          "localhost:9092",
          "The Kafka brokers to connect to, separated by commas.");
  public static final Setting<String> INPUT_TOPIC =
      define("input.topic", ValueType.topic(), "treegame-queries", "The topic of the queries.");
  public static final Setting<String> OUTPUT_TOPIC =
      define(
          "output.topic",
          ValueType.topic(),
          "treegame-results",
          "The topic that gets one result for each query.");
  public static final Setting<String> DLQ_TOPIC =
      define(
          "dlq.topic",
          ValueType.topic(),
          "treegame-dlq",
          "The dead-letter topic, which gets a copy of each rejected query.");
  public static final Setting<String> GROUP =
      define(
          "group",
          ValueType.text("NAME"),
          "treegame",
          "The consumer group. Processes in one group share the input topic's partitions.");
  public static final Setting<Guarantee> GUARANTEE =
      define(
          "guarantee",
          ValueType.oneOf(List.of(Guarantee.values())),
          "exactly-once",
          "exactly-once, or at-least-once for a cluster without transactions. With at-least-once"
              + " nothing is lost, but a crash may repeat results.");
  public static final Setting<StartFrom> START_FROM =
      define(
          "start.from",
          new ValueType<>(
              "WHERE",
              "earliest, latest or an ISO 8601 time such as 2026-01-31T12:00:00Z",
              StartFrom::parse),
          "earliest",
          "Where a new job starts, which has neither offsets nor results: earliest, latest, or an"
              + " ISO 8601 time such as 2026-01-31T12:00:00Z.");
  public static final Setting<Integer> WORKERS =
      define(
          "workers",
          ValueType.number("N", 1, 1024),
          "1",
          "The number of threads in this process, each with its own consumer and producer.");
  public static final Setting<String> INSTANCE_ID =
      define(
          "instance.id",
          ValueType.text("ID"),
          "",
          "Names this process in its transactional ids, which are GROUP-INSTANCE-WORKER. It is"
              + " random when empty. With a stable id that no other process has, a restarted"
              + " process aborts its previous run's open transaction at once.");
  public static final Setting<MarkerCheck> MARKER_CHECK =
      define(
          "marker.check",
          ValueType.oneOf(List.of(MarkerCheck.values())),
          "auto",
          "Whether to check for transaction markers that the brokers have skipped (KAFKA-20734):"
              + " auto, on or off. auto checks unless the brokers are known to be older than Kafka"
              + " 4.3. Set off only for brokers that have the fix.");
  public static final Setting<Integer> COMMIT_INTERVAL_MS =
      define(
          "commit.interval.ms",
          ValueType.number("MS", 0, 3_600_000),
          "100",
          "How long a transaction collects results under load. When there is nothing more to read,"
              + " it commits at once, unless all its results have gone out as replies. Unless you"
              + " set this, it grows to up to 2000 when commits are slow.");
  public static final Setting<Integer> QUERY_MAX_BYTES =
      define(
          "query.max.bytes",
          ValueType.number("N", 1, QuerySettings.MAX_BYTES_LIMIT),
          String.valueOf(QuerySettings.DEFAULT.maxBytes()),
          "A query of more bytes than this is rejected as too_large.");
  public static final Setting<Layout> QUERY_LAYOUT =
      define(
          "query.layout",
          ValueType.oneOf(List.of(Layout.values())),
          "level",
          "How to read the tree of a query that names no layout: in level order, as LeetCode writes"
              + " it, or as a heap, with the children of entry i at 2i+1 and 2i+2.");
  public static final Setting<Rules> QUERY_RULES =
      define(
          "query.rules",
          ValueType.oneOf(List.of(Rules.values())),
          "classic",
          "The rules of a query that names none. classic needs an odd number n of nodes with the"
              + " values 1 to n, and open allows any tree of distinct integers or strings.");
  public static final Setting<String> QUERY_PATH =
      define(
          "query.path",
          ValueType.jsonPointer(),
          "",
          "A JSON Pointer to the query within each record or line, such as /after for Debezium or"
              + " /data for CloudEvents.");
  public static final Setting<Boolean> QUERY_STRICT =
      define(
          "query.strict",
          ValueType.SWITCH,
          "false",
          "Reject a query that has an unknown field, instead of ignoring the field.");
  public static final Setting<List<String>> QUERY_KEEP =
      define(
          "query.keep",
          ValueType.commaSeparated("NAMES"),
          "",
          "Fields or CSV columns to copy from each query to its result, separated by commas.");
  public static final Setting<String> INPUT_FORMAT =
      define(
          "input.format",
          ValueType.oneOf(
              Stream.concat(Stream.of("auto"), Format.withBareValues().stream().map(Format::name))
                  .toList()),
          "auto",
          "How to read a value that names no schema: auto for JSON or text, or protobuf for a Query"
              + " or a Batch of treegame.proto.");
  public static final Setting<Format> OUTPUT_FORMAT =
      define(
          "output.format",
          ValueType.oneOf(Format.ALL),
          "json",
          "The format of results: json, protobuf, or json-schema or avro, which need the"
              + " schema registry. With a registry and any format but json, the job looks its"
              + " result schema up under the output topic's subject, TOPIC-value, and registers it"
              + " if it is missing. To run without the right to write there, register the file"
              + " from schemas/ beforehand.");
  public static final Setting<List<String>> OUTPUT_DROP_HEADERS =
      define(
          "output.drop.headers",
          ValueType.commaSeparated("NAMES"),
          "__TypeId__,content-type,contentType,__value_schema_id,apicurio.value.*",
          "Headers that are not copied to the result, because they describe the query and would"
              + " mislead the result's deserializer. A name may end in *.");
  public static final Setting<List<String>> REPLY_TOPICS =
      define(
          "reply.topics",
          ValueType.commaSeparated("NAMES"),
          "",
          "The topics to which callers may have a copy of their result sent, with the header"
              + " kafka_replyTopic. A name may end in *. When empty, replies are off.");
  public static final Setting<String> REGISTRY_URL =
      define(
          "schema.registry.url",
          ValueType.text("URL"),
          "",
          "A schema registry with Confluent's REST API, for Avro, Protobuf and"
              + " output.format. Give one URL, without a user or password. Apicurio's ends in"
              + " /apis/ccompat/v7. Redirects are not followed.");
  public static final Setting<String> REGISTRY_USER_INFO =
      define(
          "schema.registry.basic.auth.user.info",
          ValueType.text("USER:PASSWORD"),
          "",
          "USER:PASSWORD for the schema registry, or API_KEY:API_SECRET in Confluent Cloud."
              + " Set only one of this, a fixed token and a token endpoint. A client certificate"
              + " goes with any of them.");
  public static final Setting<String> REGISTRY_BASIC_SOURCE =
      define(
          "schema.registry.basic.auth.credentials.source",
          ValueType.emptyOr("USER_INFO"),
          "",
          "USER_INFO, as Confluent's clients need it. It may be left out, and any other"
              + " value is refused.");
  public static final Setting<String> REGISTRY_BEARER_SOURCE =
      define(
          "schema.registry.bearer.auth.credentials.source",
          ValueType.emptyOr("STATIC_TOKEN", "OAUTHBEARER"),
          "",
          "STATIC_TOKEN or OAUTHBEARER. When empty, it follows from the settings below."
              + " SASL_OAUTHBEARER_INHERIT and CUSTOM are refused: repeat the brokers' OAuth"
              + " settings below, or use a token file.");
  public static final Setting<String> REGISTRY_TOKEN =
      define(
          "schema.registry.bearer.auth.token",
          ValueType.text("TOKEN"),
          "",
          "A fixed bearer token for the schema registry.");
  public static final Setting<String> REGISTRY_TOKEN_URL =
      define(
          "schema.registry.bearer.auth.issuer.endpoint.url",
          ValueType.text("URL"),
          "",
          "The OAuth token endpoint that issues tokens for the schema registry, by the"
              + " client credentials grant. It needs the client's id and secret below. Or"
              + " file:/PATH for a token that another program keeps fresh; that file is read for"
              + " each request.");
  public static final Setting<String> REGISTRY_CLIENT_ID =
      define(
          "schema.registry.bearer.auth.client.id",
          ValueType.text("ID"),
          "",
          "The client's id at that token endpoint.");
  public static final Setting<String> REGISTRY_CLIENT_SECRET =
      define(
          "schema.registry.bearer.auth.client.secret",
          ValueType.text("SECRET"),
          "",
          "The client's secret at that token endpoint.");
  public static final Setting<String> REGISTRY_SCOPE =
      define(
          "schema.registry.bearer.auth.scope",
          ValueType.text("SCOPES"),
          "",
          "The scopes to ask that token endpoint for, separated by spaces.");
  public static final Setting<String> REGISTRY_LOGICAL_CLUSTER =
      define(
          "schema.registry.bearer.auth.logical.cluster",
          ValueType.text("ID"),
          "",
          "The registry's id in Confluent Cloud, such as lsrc-abc123, which is sent with a token.");
  public static final Setting<String> REGISTRY_IDENTITY_POOL =
      define(
          "schema.registry.bearer.auth.identity.pool.id",
          ValueType.text("ID"),
          "",
          "The identity pool in Confluent Cloud, such as pool-abc1, which is sent with a token.");
  public static final Setting<String> REGISTRY_CA =
      define(
          "schema.registry.ssl.ca.location",
          ValueType.text("FILE"),
          "",
          "A PEM file with the certificates to trust for the schema registry, in place of"
              + " Java's. The token endpoint is trusted if either these or Java's vouch for it. If"
              + " only the token endpoint has a private CA, add the registry's public root to the"
              + " file. Any schema.registry.ssl file that has changed is read again before the"
              + " next request, so a renewed certificate needs no restart.");
  public static final Setting<String> REGISTRY_TRUSTSTORE =
      define(
          "schema.registry.ssl.truststore.location",
          ValueType.text("FILE"),
          "",
          "The same as a JKS, PKCS12 or PEM trust store. Set only one of the two.");
  public static final Setting<String> REGISTRY_TRUSTSTORE_PASSWORD =
      define(
          "schema.registry.ssl.truststore.password",
          ValueType.text("PASSWORD"),
          "",
          "The password of that trust store.");
  public static final Setting<String> REGISTRY_TRUSTSTORE_TYPE =
      define(
          "schema.registry.ssl.truststore.type",
          ValueType.emptyOr("JKS", "PKCS12", "PEM"),
          "",
          "JKS, PKCS12 or PEM. It may be left out, because the trust store's content decides.");
  public static final Setting<String> REGISTRY_CERTIFICATE =
      define(
          "schema.registry.ssl.certificate.location",
          ValueType.text("FILE"),
          "",
          "A PEM file with the client certificate for the schema registry, followed by its"
              + " chain. The token endpoint gets it too, if it asks for one.");
  public static final Setting<String> REGISTRY_KEY =
      define(
          "schema.registry.ssl.key.location",
          ValueType.text("FILE"),
          "",
          "A PEM file with that certificate's private key, unless the certificate's file"
              + " holds it. The key must be in PKCS#8, or be an unencrypted RSA key in PKCS#1,"
              + " which is cert-manager's default. For an EC key from cert-manager, set"
              + " privateKey.encoding: PKCS8 there.");
  public static final Setting<String> REGISTRY_KEYSTORE =
      define(
          "schema.registry.ssl.keystore.location",
          ValueType.text("FILE"),
          "",
          "The client certificate and its key as a JKS, PKCS12 or PEM key store, in place of those"
              + " two files.");
  public static final Setting<String> REGISTRY_KEYSTORE_PASSWORD =
      define(
          "schema.registry.ssl.keystore.password",
          ValueType.text("PASSWORD"),
          "",
          "The password of that key store.");
  public static final Setting<String> REGISTRY_KEYSTORE_TYPE =
      define(
          "schema.registry.ssl.keystore.type",
          ValueType.emptyOr("JKS", "PKCS12", "PEM"),
          "",
          "JKS, PKCS12 or PEM. It may be left out, because the key store's content decides.");
  public static final Setting<String> REGISTRY_KEY_PASSWORD =
      define(
          "schema.registry.ssl.key.password",
          ValueType.text("PASSWORD"),
          "",
          "The password of the private key, if it is encrypted. When empty, it is the key"
              + " store's.");
  public static final Setting<Integer> REGISTRY_TIMEOUT =
      define(
          "schema.registry.timeout.ms",
          ValueType.number("MS", 1, 3_600_000),
          "30000",
          "How long one request to the schema registry or its token endpoint may take"
              + " before it is made again. The check command waits at most 10 s.");
  public static final Setting<Integer> CREATE_PARTITIONS =
      define(
          "create.partitions",
          ValueType.number("N", 1, 100_000),
          "6",
          "The number of partitions of each topic that --create-topics creates.");
  public static final Setting<String> HTTP_HOST =
      define(
          "http.host",
          ValueType.text("HOST"),
          "127.0.0.1",
          "The address on which stream and serve listen for HTTP.");
  public static final Setting<Integer> HTTP_PORT =
      define(
          "http.port",
          ValueType.number("PORT", 0, 65_535),
          "9464",
          "The port of the status page, the metrics and the probes. 0 takes any free port.");
  public static final Setting<String> OTLP_ENDPOINT =
      define(
          "otlp.endpoint",
          ValueType.text("URL"),
          "",
          "An OpenTelemetry collector to push the metrics to, such as"
              + " http://localhost:4318. When empty, OTEL_EXPORTER_OTLP_ENDPOINT names it, if that"
              + " is set. It must take OTLP over HTTP, not gRPC. /v1/metrics is added to the URL,"
              + " and USER:PASSWORD@ in it is sent as a Basic login. These standard variables"
              + " apply: OTEL_EXPORTER_OTLP_HEADERS, OTEL_EXPORTER_OTLP_TIMEOUT (10000 ms),"
              + " OTEL_METRIC_EXPORT_INTERVAL (60000 ms), OTEL_SERVICE_NAME and"
              + " OTEL_RESOURCE_ATTRIBUTES. Those for certificates do not, so put a private CA in"
              + " Java's trust store. Nothing is pushed with OTEL_SDK_DISABLED=true, or with an"
              + " OTEL_METRICS_EXPORTER that lacks otlp.");
  public static final Setting<String> LOG_FORMAT =
      define(
          "log.format",
          ValueType.oneOf(List.of("text", "json")),
          "text",
          "The format of the log on standard error: text or json.");
  public static final Setting<String> LOG_LEVEL =
      define(
          "log.level",
          ValueType.oneOf(List.of("error", "warn", "info", "debug")),
          "info",
          "The level of the job's own log: error, warn, info or debug. debug adds a line for each"
              + " rejection.");
  public static final Setting<String> LOG_KAFKA_LEVEL =
      define(
          "log.kafka.level",
          ValueType.oneOf(List.of("off", "error", "warn", "info", "debug")),
          "off",
          "The level of the Kafka clients' own log: off, error, warn, info or debug.");

  private final Map<String, String> given;

  /** Takes values by key. A setting that is left out has its default. */
  public Settings(Map<String, String> given) {
    this.given = Map.copyOf(given);
  }

  /** Returns the definitions by key, in the order of the sample file. */
  public static Map<String, Setting<?>> definitions() {
    return Collections.unmodifiableMap(DEFINITIONS);
  }

  /** Returns whether the value under such a key must be kept out of logs and messages. */
  public static boolean isSecret(String key) {
    return key.matches(
        "(?is).*(password|passphrase|credential|secret|jaas|\\.key|token|user.info).*");
  }

  /** Where values come from: a file and the environment, or a command's flags alone. */
  public interface Lookup {
    <T> T get(Setting<T> setting);
  }

  /** Collects the {@code query.*} settings. */
  public static QuerySettings forQueries(Lookup values) {
    return new QuerySettings(
        values.get(QUERY_MAX_BYTES),
        values.get(QUERY_LAYOUT),
        values.get(QUERY_RULES),
        values.get(QUERY_PATH),
        values.get(QUERY_STRICT),
        values.get(QUERY_KEEP));
  }

  /** Returns a setting's value, or throws an {@link InvalidSettingException} that names it. */
  public <T> T get(Setting<T> setting) {
    return setting.parse(setting.key(), given.getOrDefault(setting.key(), setting.defaultValue()));
  }

  /** Returns the input topic for a command that writes JSON, or throws if the job rejects that. */
  public String topicForJson() {
    if (!get(INPUT_FORMAT).equals(INPUT_FORMAT.defaultValue())) {
      throw new InvalidSettingException(
          "this command writes JSON, which a job with input.format="
              + get(INPUT_FORMAT)
              + " rejects");
    }
    return get(INPUT_TOPIC);
  }

  public boolean isGiven(Setting<?> setting) {
    return given.containsKey(setting.key());
  }

  /** Returns the text of every setting, given or default, by key. It includes secrets. */
  public Map<String, String> effective() {
    Map<String, String> effective = new TreeMap<>(given);
    DEFINITIONS.forEach((key, setting) -> effective.putIfAbsent(key, setting.defaultValue()));
    return effective;
  }

  /** Returns the settings for the Kafka clients, whose keys start with {@code kafka.}. */
  public Map<String, String> forKafkaClients() {
    Map<String, String> kafka = new HashMap<>(given);
    kafka.keySet().removeIf(key -> !key.startsWith("kafka."));
    kafka.put(BOOTSTRAP_SERVERS.key(), get(BOOTSTRAP_SERVERS));
    return kafka;
  }

  private static <T> Setting<T> define(
      String key, ValueType<T> type, String defaultValue, String description) {
    Setting<T> setting = new Setting<>(key, type, defaultValue, description);
    DEFINITIONS.put(key, setting);
    return setting;
  }
}
