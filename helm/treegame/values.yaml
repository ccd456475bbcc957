# Build the image from the Dockerfile, and push it to a registry of yours.
image:
  repository: treegame
  # Empty means the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets.
  pullSecrets: []

kafka:
  # Required: HOST:PORT, or several with commas.
  bootstrapServers: ""
  tls:
    enabled: false
    # A Secret with the CA's certificate in PEM. Empty means the JRE's trusted roots.
    caSecret: ""
    caKey: ca.crt
    # For mutual TLS: a Secret with tls.crt, and tls.key in PKCS#8.
    clientSecret: ""
  sasl:
    # PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512. Empty means no SASL.
    mechanism: ""
    existingSecret: ""
    usernameKey: username
    # The password is placed in a JAAS line, so it cannot hold " or \. For one that does, set
    # jaasKey to a key of the same Secret that holds the whole line.
    passwordKey: password
    jaasKey: ""

topics:
  input: treegame-queries
  output: treegame-results
  dlq: treegame-dlq
  # Make those that are missing, with the broker's default replication.
  create: true

group: treegame

# Threads in each pod. Each needs a core, and 128 MB of heap.
workers: 1

# Further keys of config/treegame.properties. They go to a ConfigMap, so secrets are refused.
settings:
  log.format: json

# Further variables, such as a setting that comes from a Secret.
extraEnv: []

# Not used while KEDA sets the number.
replicas: 2

# The image gives half the memory limit to the heap: 256 MB holds a backlog of 1 MB queries.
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

# Scales on the group's lag. Needs KEDA, which adds no more pods than there are partitions.
keda:
  enabled: false
  minReplicas: 1
  maxReplicas: 6
  # The lag that one pod is to carry.
  lagThreshold: 100000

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

# A Job that runs with --until-end, once for each revision of the release.
backfill:
  enabled: false
  # These override the settings above: another input.topic and group, for example.
  settings: {}
