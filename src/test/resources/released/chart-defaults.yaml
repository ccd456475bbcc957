image:
  repository: treegame
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []
kafka:
  bootstrapServers: ""
  tls:
    enabled: false
    caSecret: ""
    caKey: ca.crt
    clientSecret: ""
  sasl:
    mechanism: ""
    existingSecret: ""
    usernameKey: username
    passwordKey: password
    jaasKey: ""
topics:
  input: treegame-queries
  output: treegame-results
  dlq: treegame-dlq
  create: true
group: treegame
workers: 1
settings:
  log.format: json
extraEnv: []
replicas: 2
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
keda:
  enabled: false
  minReplicas: 1
  maxReplicas: 6
  lagThreshold: 100000
serviceMonitor:
  enabled: false
  interval: 15s
  labels: {}
prometheusRule:
  enabled: false
  labels: {}
dashboard:
  enabled: false
  labels:
    grafana_dashboard: "1"
backfill:
  enabled: false
  settings: {}
