# What a platform team sets: names, identity, placement and a vendor's jar.
enabled: true
nameOverride: solver
commonLabels: {team: games, app.kubernetes.io/name: other, app.kubernetes.io/component: other}
global: {imageRegistry: mirror.example}
image:
  repository: registry.example:5000/games/treegame
  digest: sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
kafka:
  bootstrapServers: kafka:9098
  tls: {enabled: true}
  sasl: {mechanism: AWS_MSK_IAM}
settings: {guarantee: at-least-once, start.from: latest, log.level: debug}
serviceAccount: {create: true, annotations: {eks.amazonaws.com/role-arn: role}}
envFrom: [{secretRef: {name: extra}}]
extraVolumes: [{name: plugins, emptyDir: {}}]
extraVolumeMounts: [{name: plugins, mountPath: /opt/treegame/plugins}]
initContainers:
  - name: plugins
    image: registry.example/plugins:1
    volumeMounts: [{name: plugins, mountPath: /plugins}]
    securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
podSecurityContext: {runAsUser: null, runAsGroup: null, fsGroup: 2000}
securityContext: {readOnlyRootFilesystem: false}
priorityClassName: high
topologySpreadConstraints: [{topologyKey: zone, maxSkew: 2, whenUnsatisfiable: DoNotSchedule}]
networkPolicy:
  enabled: true
  from: [{podSelector: {matchLabels: {app: prometheus}}}]
  egress: [{ports: [{port: 9098}]}]
autoscaling: {enabled: true, maxReplicas: 4}
backfill: {enabled: true}
