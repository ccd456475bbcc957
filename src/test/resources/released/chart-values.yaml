image: {repository: registry.example/games, tag: "7", pullPolicy: Always, pullSecrets: [pull]}
kafka:
  bootstrapServers: kafka.example:9093
  tls: {enabled: true, caSecret: authority, caKey: root.pem, clientSecret: client}
  sasl:
    mechanism: SCRAM-SHA-256
    existingSecret: login
    usernameKey: user
    passwordKey: word
    jaasKey: line
topics: {input: in, output: out, dlq: dead, create: false}
group: players
workers: 3
settings:
  commit.interval.ms: 50
  create.partitions: 12
  kafka.producer.compression.type: lz4
  log.format: text
  log.kafka.level: warn
  output.drop.headers: a,b
  query.layout: heap
  query.max.bytes: 10000000
extraEnv: [{name: TZ, value: UTC}]
replicas: 5
resources:
  requests: {cpu: 250m, memory: 1Gi, ephemeral-storage: 300Mi}
  limits: {cpu: "2", memory: 2Gi, ephemeral-storage: 600Mi}
podDisruptionBudget: {enabled: true, maxUnavailable: 50%}
podAnnotations: {owner: ada}
podLabels: {team: games}
nodeSelector: {disk: ssd}
tolerations: [{key: dedicated, operator: Exists}]
affinity:
  podAntiAffinity:
    requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: rack}]
keda: {enabled: true, minReplicas: 2, maxReplicas: 9, lagThreshold: 2000000}
serviceMonitor: {enabled: true, interval: 45s, labels: {release: scrape}}
prometheusRule: {enabled: true, labels: {release: alert}}
dashboard: {enabled: true, labels: {grafana_dashboard: "2"}}
backfill: {enabled: true, settings: {input.topic: archive, group: backfill}}
global: {}
