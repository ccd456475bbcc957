# Every part that an operator reads, with mutual TLS and SASL.
image: {repository: registry.example/treegame, tag: "1", pullSecrets: [registry]}
kafka:
  bootstrapServers: kafka:9093
  tls: {enabled: true, caSecret: kafka, clientSecret: kafka}
  sasl: {mechanism: SCRAM-SHA-512, existingSecret: kafka}
workers: 2
settings: {query.max.bytes: 10000000, kafka.producer.compression.type: lz4}
extraEnv: [{name: TZ, value: UTC}]
podAnnotations: {team: games}
podLabels: {team: games}
nodeSelector: {kubernetes.io/os: linux}
tolerations: [{key: dedicated, operator: Exists}]
keda: {enabled: true, lagThreshold: 2000000}
serviceMonitor: {enabled: true, labels: {release: prometheus}}
prometheusRule: {enabled: true, labels: {release: prometheus}}
dashboard: {enabled: true}
backfill: {enabled: true, settings: {input.topic: archive, group: backfill}}
