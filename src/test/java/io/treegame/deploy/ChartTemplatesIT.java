package io.treegame.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.config.RegistryLogin;
import io.treegame.config.RegistrySettings;
import io.treegame.config.Secret;
import io.treegame.config.Settings;
import io.treegame.e2e.Program;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * What the chart renders. A row names a values file in src/test/deploy, and what to set over it.
 */
@Tag("deploy")
class ChartTemplatesIT {
  private static final YAMLMapper YAML = new YAMLMapper();
  private static final String POD = "/spec/template/spec/";
  private static final String MSK_WITH_KEDA =
      "autoscaling.enabled=false,keda.enabled=true,keda.awsRegion=eu-west-1";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          platform | | serviceAccountName | games-solver
          platform | serviceAccount.create=false,serviceAccount.name=own | serviceAccountName | own
          full     | | serviceAccountName |
          platform | | priorityClassName | high
          platform | | initContainers/0/name | plugins
          platform | | volumes/2 | {name: plugins, emptyDir: {}}
          platform | | containers/0/volumeMounts/2/mountPath | /opt/treegame/plugins
          platform | | containers/0/envFrom | [{secretRef: {name: extra}}]
          platform | | securityContext | {runAsNonRoot: true, fsGroup: 2000, seccompProfile: {type: RuntimeDefault}}
          full     | | securityContext/runAsUser | 10001
          platform | | containers/0/securityContext/readOnlyRootFilesystem | false
          full     | | containers/0/securityContext/readOnlyRootFilesystem | true
          platform | | topologySpreadConstraints/0/topologyKey | zone
          platform | | topologySpreadConstraints/0/labelSelector/matchLabels/app.kubernetes.io~1component | stream
          platform | | containers/0/image | mirror.example/games/treegame@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
          full     | global.imageRegistry=mirror,image.repository=games/job | containers/0/image | mirror/games/job:1
          platform | | containers/0/env/2/value | software.amazon.msk.auth.iam.IAMLoginModule required;
          oauth    | | containers/0/env/3/name | TREEGAME_KAFKA_SASL_OAUTHBEARER_CLIENT_CREDENTIALS_CLIENT_SECRET
          oauth    | | containers/0/env/4/value | org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required extension_identityPoolId="two" extension_logicalCluster="one";
          strimzi  | | containers/0/env/3/valueFrom/secretKeyRef | {name: tls-user, key: user.crt}
          strimzi  | | containers/0/env/4/valueFrom/secretKeyRef | {name: tls-user, key: user.key}
          strimzi  | kafka.sasl.jaasKey= | containers/0/env/5 | {name: SASL_USERNAME, value: scram-user}
          registry | | containers/0/env/2/valueFrom/secretKeyRef | {name: login, key: username}
          registry | schemaRegistry.username=ada | containers/0/env/2 | {name: REGISTRY_USERNAME, value: ada}
          registry | schemaRegistry.passwordKey=word | containers/0/env/3/valueFrom/secretKeyRef | {name: login, key: word}
          registry | | containers/0/env/4 | {name: TREEGAME_SCHEMA_REGISTRY_BASIC_AUTH_USER_INFO, value: "$(REGISTRY_USERNAME):$(REGISTRY_PASSWORD)"}
          registry | schemaRegistry.existingSecret= | containers/0/env/3 |
          registry | schemaRegistry.caKey=root.pem | volumes/2/secret | {secretName: authority, items: [{key: root.pem, path: ca.crt}]}
          registry | | containers/0/volumeMounts/2/mountPath | /etc/schema-registry
          registry | schemaRegistry.caSecret= | volumes/2 |
          registry | schemaRegistry.existingSecret=,schemaRegistry.tokenSecret=bearer | containers/0/env/2 | {name: TREEGAME_SCHEMA_REGISTRY_BEARER_AUTH_TOKEN, valueFrom: {secretKeyRef: {name: bearer, key: token}}}
          registry-oauth | | volumes/2/secret | {secretName: certificate, items: [{key: tls.crt, path: tls.crt}, {key: user.key, path: tls.key}]}
          registry-oauth | | containers/0/volumeMounts/2/mountPath | /etc/schema-registry-client
          """)
  void valuesReachThePods(String file, String set, String path, String expected) throws Exception {
    assertThat(object("StatefulSet", render(file, set)).at(POD + path)).isEqualTo(yaml(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          platform | | ServiceAccount | /metadata/annotations | {eks.amazonaws.com/role-arn: role}
          platform | fullnameOverride=whole | Service | /metadata/name | whole
          platform | | HorizontalPodAutoscaler | /spec/scaleTargetRef/name | games-solver
          platform | | HorizontalPodAutoscaler | /spec/maxReplicas | 4
          platform | | StatefulSet | /spec/replicas |
          platform | | NetworkPolicy | /spec/ingress/0/from/0/podSelector/matchLabels | {app: prometheus}
          platform | | NetworkPolicy | /spec/policyTypes | [Ingress, Egress]
          full     | networkPolicy.enabled=true | NetworkPolicy | /spec/policyTypes | [Ingress]
          full     | | PodDisruptionBudget | /spec/unhealthyPodEvictionPolicy | AlwaysAllow
          oauth    | | ScaledObject | /spec/triggers/0/metadata/sasl | oauthbearer
          oauth    | | ConfigMap | /data | {oauthTokenEndpointUri: "https://login.example/token", scopes: "read,write", oauthExtensions: "identityPoolId=two,logicalCluster=one"}
          strimzi  | | ConfigMap | /data | {username: scram-user}
          strimzi  | | TriggerAuthentication | /spec/configMapTargetRef | [{parameter: username, name: games-treegame-keda, key: username}]
          strimzi  | | TriggerAuthentication | /spec/secretTargetRef/0 | {parameter: password, name: scram-user, key: password}
          strimzi  | | TriggerAuthentication | /spec/secretTargetRef/3 | {parameter: key, name: tls-user, key: user.key}
          oauth    | kafka.tls.enabled=false,settings.kafka\\.security\\.protocol=SASL_SSL | ScaledObject | /spec/triggers/0/metadata/tls | enable
          full     | kafka.sasl.jaasKey=line,kafka.sasl.usernameKey=username | TriggerAuthentication | /spec/secretTargetRef/0 | {parameter: username, name: kafka, key: username}
          full     | kafka.sasl.jaasKey=line,kafka.sasl.usernameKey=user | TriggerAuthentication | /spec/secretTargetRef/0 | {parameter: username, name: kafka, key: user}
          oauth    | kafka.sasl.jaasKey=line | TriggerAuthentication | /spec/secretTargetRef/1 | {parameter: password, name: client, key: password}
          full     | kafka.sasl.jaasKey=line,keda.authenticationRef.name=own | ScaledObject | /spec/triggers/0/authenticationRef | {name: own}
          full     | keda.authenticationRef.name=own | ScaledObject | /spec/triggers/0/metadata/sasl |
          """)
  void valuesReachTheirObjects(String file, String set, String kind, String path, String expected)
      throws Exception {
    assertThat(object(kind, render(file, set)).at(path)).isEqualTo(yaml(expected));
  }

  @Test
  void theRegistryAndTheQuerySettingsReachTheSettingsFile() throws Exception {
    String set = "settings.schema\\.registry\\.timeout\\.ms=5000,settings.marker\\.check=off";
    JsonNode file = object("ConfigMap", render("registry", set)).at("/data/stream.properties");
    assertThat(file.asString().lines())
        .contains(
            "schema.registry.url=https://registry.example",
            "schema.registry.ssl.ca.location=/etc/schema-registry/ca.crt",
            "schema.registry.timeout.ms=5000",
            "marker.check=off",
            "output.format=avro",
            "query.path=/after",
            "query.strict=true",
            "query.keep=user,game");
  }

  @Test
  void theJobReadsTheRegistrysLoginAndServeGetsNoneOfItsSecrets(@TempDir Path secret)
      throws Exception {
    Files.writeString(secret.resolve("username"), "job");
    Files.writeString(secret.resolve("password"), "hunter2");
    List<JsonNode> objects = render("registry-oauth", "");
    Map<String, String> given = new HashMap<>();
    String file = object("ConfigMap", objects).at("/data/stream.properties").asString();
    file.lines().map(line -> line.split("=", 2)).forEach(pair -> given.put(pair[0], pair[1]));
    JsonNode pod = object("StatefulSet", objects).at("/spec/template");
    pod.withObject("/metadata").put("namespace", "games").put("name", "pod-0");
    Kubelet.environment(pod, secret)
        .forEach(
            (name, value) ->
                given.put(
                    name.replace("TREEGAME_", "").toLowerCase(Locale.ROOT).replace('_', '.'),
                    value));

    RegistrySettings registry = RegistrySettings.from(new Settings(given));
    assertThat(registry.login())
        .isEqualTo(
            new RegistryLogin.OAuth(
                URI.create("https://login.example/token"),
                "job",
                new Secret("hunter2"),
                "read write"));
    assertThat(registry.headers().values()).containsExactlyInAnyOrder("lsrc-1", "pool-2");
    assertThat(registry.tls().client().orElseThrow().files())
        .map(Path::toString)
        .containsExactly(
            "/etc/schema-registry-client/tls.crt", "/etc/schema-registry-client/tls.key");
    assertThat(file)
        .contains("otlp.endpoint=http://collector:4318", "reply.topics=replies,games.*");
    assertThat(object("Deployment", objects).toString())
        .doesNotContain("secretName", "secretKeyRef");
  }

  @Test
  void theUsersOwnInstanceIdReplacesTheCharts() throws Exception {
    String own =
        "extraEnv[0].name=TREEGAME_INSTANCE_ID,"
            + "extraEnv[0].value=east.$(INSTANCE_NAMESPACE).$(INSTANCE_POD)";
    JsonNode pod =
        object("StatefulSet", render("registry", own + ",schemaRegistry.existingSecret="))
            .at("/spec/template");
    pod.withObject("/metadata").put("namespace", "games").put("name", "pod-0");
    assertThat(pod.at("/spec/containers/0/env").findValuesAsString("name")).doesNotHaveDuplicates();
    assertThat(Kubelet.environment(pod, Path.of("no-secrets")))
        .containsEntry("TREEGAME_INSTANCE_ID", "east.games.pod-0");
  }

  @Test
  void kedaLogsInToMskWithThePodsRole() throws Exception {
    List<JsonNode> objects = render("platform", MSK_WITH_KEDA);
    assertThat(object("ScaledObject", objects).at("/spec/triggers/0/metadata").toString())
        .contains("\"saslTokenProvider\":\"aws_msk_iam\"", "\"awsRegion\":\"eu-west-1\"");
    assertThat(object("TriggerAuthentication", objects).get("spec"))
        .isEqualTo(yaml("podIdentity: {provider: aws, identityOwner: workload}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          oauth    | kafka.sasl.jaasKey=line,kafka.sasl.mechanism=AWS_MSK_IAM,kafka.sasl.oauth=null | cannot read a JAAS line
          full     | settings.kafka\\.ssl\\.truststore\\.location=/a | cannot use kafka.ssl.truststore.location
          full     | settings.kafka\\.security\\.protocol=SSL | cannot use kafka.security.protocol
          full     | extraEnv[0].name=TREEGAME_KAFKA_SASL_JAAS_CONFIG | cannot use TREEGAME_KAFKA_SASL_JAAS_CONFIG
          platform | autoscaling.enabled=false,keda.enabled=true | needs keda.awsRegion
          platform | autoscaling.enabled=false,keda.enabled=true,serviceAccount.create=false | role-arn
          platform | kafka.tls.enabled=false | AWS_MSK_IAM needs kafka.tls.enabled
          oauth    | kafka.sasl.oauth.tokenEndpointUrl=,keda.enabled=false | needs kafka.sasl.oauth.tokenEndpointUrl
          oauth    | kafka.sasl.mechanism=PLAIN | is not OAUTHBEARER
          full     | autoscaling.enabled=true | choose one
          full     | settings.marker\\.check=false | marker.check
          full     | image.digest=latest | digest
          full     | serviceAccount.craete=true | craete
          registry | schemaRegistry.url= | but schemaRegistry.url is not
          registry | schemaRegistry.url=registry:8081 | url
          registry | schemaRegistry.url=https://ada:word@registry.example | would be in a ConfigMap
          registry | schemaRegistry.existingSecret=,schemaRegistry.username=ada | needs schemaRegistry.existingSecret
          registry | settings.schema\\.registry\\.basic\\.auth\\.user\\.info=a:b | user.info
          registry | settings.schema\\.registry\\.bearer\\.auth\\.token=a | auth.token
          registry | settings.otlp\\.endpoint=https://ada:word@collector | would be in a ConfigMap
          registry | schemaRegistry.tokenSecret=bearer | tokenSecret excludes
          registry | schemaRegistry.oauth.scope=read | scope needs
          registry | schemaRegistry.logicalCluster=lsrc-1 | need schemaRegistry.tokenSecret
          registry-oauth | schemaRegistry.existingSecret= | needs the client's id and secret
          registry-oauth | schemaRegistry.oauth.tokenEndpointUrl=file:/token | excludes schemaRegistry.existingSecret
          registry-oauth | schemaRegistry.oauth.tokenEndpointUrl=https://ada:word@login.example | would be in a ConfigMap
          registry-oauth | schemaRegistry.url=http://registry.example | needs an https URL
          """)
  void refusesWithTheReason(String file, String set, String reason) throws Exception {
    assertThat(helm("template", file, set).assertExit(1).err()).contains(reason);
  }

  @Test
  void namesAndCommonLabelsLeaveTheSelectorAlone() throws Exception {
    List<JsonNode> objects = render("platform", "fullnameOverride=whole");
    assertThat(objects)
        .allSatisfy(one -> assertThat(one.at("/metadata/labels/team")).isEqualTo(yaml("games")));
    JsonNode spec = object("StatefulSet", objects).get("spec");
    assertThat(spec.get("selector"))
        .isEqualTo(object("StatefulSet", render("full", "")).at("/spec/selector"));
    assertThat(spec.at("/template/metadata/labels").properties())
        .containsAll(spec.at("/selector/matchLabels").properties());
  }

  @Test
  void warnsOnlyOfABackfillInTheLiveGroup() throws Exception {
    String install = "install --dry-run=client";
    assertThat(helm(install, "platform", "").assertExit(0).out()).contains("joins the live group");
    assertThat(helm(install, "full", "").assertExit(0).out()).doesNotContain("WARNING");
  }

  @Test
  void aParentChartSwitchesItOnAndOff(@TempDir Path parent) throws Exception {
    Files.writeString(
        parent.resolve("Chart.yaml"),
        """
        {apiVersion: v2, name: parent, version: 1.0.0,
         dependencies: [{name: treegame, version: "*", condition: treegame.enabled}]}
        """);
    String render = "helm template . --set treegame.kafka.bootstrapServers=kafka:9092,";
    Program.shell(
            parent,
            "mkdir charts && cp -r '%s' charts"
                .formatted(Path.of("helm/treegame").toAbsolutePath()))
        .assertExit(0);
    assertThat(Program.shell(parent, render + "global.imageRegistry=mirror").assertExit(0).out())
        .contains("image: \"mirror/treegame:");
    assertThat(Program.shell(parent, render + "treegame.enabled=false").assertExit(0).out())
        .isBlank();
  }

  /** An empty cell stands for a field that must be missing. */
  private static JsonNode yaml(String text) {
    return text == null ? YAML.missingNode() : YAML.readTree(text);
  }

  /** The last object of the kind, which among ConfigMaps is KEDA's. */
  private static JsonNode object(String kind, List<JsonNode> objects) {
    return objects.stream()
        .filter(object -> object.get("kind").asString().equals(kind))
        .reduce((earlier, later) -> later)
        .orElseThrow();
  }

  private static List<JsonNode> render(String file, String set) throws Exception {
    String documents = helm("template", file, set).assertExit(0).out();
    return YAML.readerFor(JsonNode.class).<JsonNode>readValues(documents).readAll();
  }

  private static Program helm(String command, String file, String set) throws Exception {
    return Program.shell(
        Path.of("."),
        "helm %s games helm/treegame -f src/test/deploy/%s-values.yaml --set '%s'"
            .formatted(command, file, set == null ? "" : set));
  }
}
