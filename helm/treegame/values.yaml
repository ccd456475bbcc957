# For a parent chart, whose dependency on this one has "condition: treegame.enabled".
enabled: true

# The objects are named RELEASE-treegame. These replace "treegame", or the whole name. The labels
# that select the pods stay the same.
nameOverride: ""
fullnameOverride: ""

# Labels for every object and pod.
commonLabels: {}

global:
  # Replaces the registry in image.repository, or is put before a repository that has none.
  imageRegistry: ""

# Build the image from the Dockerfile, and push it to your own registry.
image:
  repository: treegame
  # Empty means the chart's appVersion.
  tag: ""
  # Such as sha256:..., which is then used in place of the tag.
  digest: ""
  pullPolicy: IfNotPresent
  # The names of image pull Secrets.
  pullSecrets: []

kafka:
  # Required. The brokers as HOST:PORT, separated by commas.
  bootstrapServers: ""
  tls:
    enabled: false
    # A Secret with the CA's certificate in PEM. Empty means the JRE's trusted roots.
    caSecret: ""
    caKey: ca.crt
    # For mutual TLS: a Secret with a certificate, and its private key in PKCS#8.
    clientSecret: ""
    # Strimzi calls these user.crt and user.key.
    certKey: tls.crt
    privateKeyKey: tls.key
  sasl:
    # PLAIN, SCRAM-SHA-256, SCRAM-SHA-512, OAUTHBEARER or AWS_MSK_IAM. Empty means no SASL.
    mechanism: ""
    # A Secret with the user and the password. For OAUTHBEARER, they are the client's id and secret.
    existingSecret: ""
    # The user itself, if the Secret does not hold it, as with Strimzi.
    username: ""
    usernameKey: username
    # The password is placed in a JAAS line, so it cannot contain " or \. If yours does, set
    # jaasKey to a key of the same Secret that holds the whole line. KEDA still reads the user and
    # the password from their own keys.
    passwordKey: password
    jaasKey: ""
    oauth:
      tokenEndpointUrl: ""
      # Scopes, separated by spaces.
      scope: ""
      # SASL extensions, such as Confluent Cloud's logicalCluster and identityPoolId.
      extensions: {}

# A registry with Confluent's REST API, for Avro queries and for output.format in settings.
schemaRegistry:
  # Such as https://registry:8081. Empty means no registry.
  url: ""
  # A Secret with the user and the password. With oauth, they are the client's id and secret.
  existingSecret: ""
  # The user itself, if the Secret does not hold it.
  username: ""
  usernameKey: username
  passwordKey: password
  # A Secret with a fixed bearer token, in place of existingSecret.
  tokenSecret: ""
  tokenKey: token
  oauth:
    # Or file:/PATH, without existingSecret, for a token in one of extraVolumeMounts.
    tokenEndpointUrl: ""
    # Scopes, separated by spaces.
    scope: ""
  # Confluent Cloud needs these two with a token: lsrc-... and pool-...
  logicalCluster: ""
  identityPoolId: ""
  # A Secret with the CA's certificate in PEM. Empty means the JRE's trusted roots.
  caSecret: ""
  caKey: ca.crt
  # For mutual TLS: a Secret with a certificate and its private key, which is RSA or in PKCS#8.
  # The pods follow changes to this Secret and to caSecret without a restart.
  clientSecret: ""
  # Strimzi calls these user.crt and user.key.
  certKey: tls.crt
  privateKeyKey: tls.key

topics:
  input: treegame-queries
  output: treegame-results
  dlq: treegame-dlq
  # Create missing topics, with the broker's default replication factor.
  create: true

group: treegame

# The number of worker threads in each pod. Each needs a core and 128 MB of heap.
workers: 1

# Other keys of config/treegame.properties. They are stored in a ConfigMap, so secrets are refused.
# Put "on" and "off" in quotes, or YAML makes them true and false.
settings:
  log.format: json

# Extra environment variables, such as a setting that comes from a Secret.
# A pod's instance.id is NAMESPACE.POD. If releases in two Kubernetes clusters share a group, tell
# them apart: {name: TREEGAME_INSTANCE_ID, value: "east.$(INSTANCE_NAMESPACE).$(INSTANCE_POD)"}.
extraEnv: []
envFrom: []

# Jars that are mounted in /opt/treegame/plugins are loaded with the job. For a Java agent, copy it into
# an emptyDir with an init container, and set JAVA_OPTS in extraEnv to
# "-XX:MaxRAMPercentage=50 -javaagent:PATH".
extraVolumes: []
extraVolumeMounts: []
initContainers: []

serviceAccount:
  create: false
  # Empty means the objects' name if create is true, and otherwise the namespace's default account.
  name: ""
  annotations: {}

# Added to runAsNonRoot and the RuntimeDefault seccomp profile. On OpenShift, set both ids to null.
podSecurityContext:
  runAsUser: 10001
  runAsGroup: 10001
# Added to the container's read-only root, with no capabilities and no privilege escalation.
securityContext: {}

# Admits connections only to the pods' HTTP port.
networkPolicy:
  enabled: false
  # The peers that may connect. Empty means all.
  from: []
  # Egress rules, which must cover DNS, the brokers, and any schema registry, token endpoint (the
  # brokers' and the registry's) or otlp.endpoint. Empty means no limit.
  egress: []

# The number of pods. It is ignored when autoscaling or keda is enabled.
replicas: 2

# The image gives half the memory limit to the heap. A 256 MB heap is enough for 1 MB queries.
resources:
  requests:
    cpu: 500m
    memory: 512Mi
  limits:
    memory: 512Mi

podDisruptionBudget:
  enabled: true
  maxUnavailable: 1

podAnnotations: {}
podLabels: {}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""
# Empty means a spread over nodes where possible. One without a labelSelector selects these pods.
topologySpreadConstraints: []

# Scales the pods by their CPU use. Keep maxReplicas times workers within the number of partitions.
autoscaling:
  enabled: false
  minReplicas: 1
  maxReplicas: 6
  targetCPUUtilizationPercentage: 80

# Scales the pods by the consumer group's lag. This needs KEDA, which runs no more pods than there
# are partitions.
keda:
  enabled: false
  minReplicas: 1
  maxReplicas: 6
  # The target lag per pod, in records. Lower it if records are large batches.
  lagThreshold: 100000
  # The cluster's region, for AWS_MSK_IAM. KEDA must be allowed to assume the role in the service
  # account's eks.amazonaws.com/role-arn.
  awsRegion: ""
  # KEDA connects with kafka.tls and kafka.sasl. To give it a login of its own, name a
  # TriggerAuthentication that also sets tls and sasl: {name: NAME}, and optionally its kind.
  # A login or key store in settings, extraEnv or envFrom needs that. The parameters follow KEDA 2.16.
  authenticationRef: {}

# These two need the Prometheus Operator. Its selectors decide which labels they must have.
serviceMonitor:
  enabled: false
  interval: 15s
  labels: {}
prometheusRule:
  enabled: false
  labels: {}

# A ConfigMap for Grafana's dashboard sidecar.
dashboard:
  enabled: false
  labels:
    grafana_dashboard: "1"

# Answers queries over HTTP and serves the page to play on, in pods of its own, behind the Service
# NAME-serve on port 8080. It has no login.
serve:
  enabled: false
  replicas: 1

# A Job that runs with --until-end, once for each revision of the release.
backfill:
  enabled: false
  # These override the settings above, for example with another input.topic and group.
  settings: {}
