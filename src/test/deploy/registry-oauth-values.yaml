# A schema registry with OAuth and mutual TLS, and the settings for replies and pushed metrics.
kafka: {bootstrapServers: kafka:9092}
schemaRegistry:
  url: https://registry.example
  existingSecret: client
  oauth: {tokenEndpointUrl: "https://login.example/token", scope: read write}
  logicalCluster: lsrc-1
  identityPoolId: pool-2
  clientSecret: certificate
  privateKeyKey: user.key
settings: {otlp.endpoint: "http://collector:4318", reply.topics: "replies,games.*"}
serve: {enabled: true}
