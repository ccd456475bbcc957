kafka:
  bootstrapServers: kafka:9093
  tls: {enabled: true}
  sasl:
    mechanism: OAUTHBEARER
    existingSecret: client
    oauth:
      tokenEndpointUrl: https://login.example/token
      scope: read write
      extensions: {logicalCluster: one, identityPoolId: two}
keda: {enabled: true}
