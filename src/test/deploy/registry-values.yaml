# A schema registry with a login and a private CA, and the settings for wrapped queries.
kafka: {bootstrapServers: kafka:9092}
schemaRegistry: {url: "https://registry.example", existingSecret: login, caSecret: authority}
settings: {output.format: avro, query.path: /after, query.strict: true, query.keep: "user,game"}
