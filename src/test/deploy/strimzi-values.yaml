# The keys of the Secrets that Strimzi makes for a cluster and for its users.
kafka:
  bootstrapServers: kafka:9093
  tls:
    enabled: true
    caSecret: main-cluster-ca-cert
    clientSecret: tls-user
    certKey: user.crt
    privateKeyKey: user.key
  sasl:
    mechanism: SCRAM-SHA-512
    existingSecret: scram-user
    username: scram-user
    jaasKey: sasl.jaas.config
keda: {enabled: true}
