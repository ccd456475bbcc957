asyncapi: 3.0.0

info:
  title: treegame
  # The version of this description. It does not follow the program's.
  version: "2"
  description: >-
    A Kafka job that answers Binary Tree Coloring Game queries. Each input record yields one output
    record. The addresses are the default topic names.

defaultContentType: application/json

channels:
  queries:
    address: treegame-queries
    description: The setting input.topic. A record may have any key and headers.
    messages:
      query: {$ref: "#/components/messages/Query"}
      avroQuery: {$ref: "#/components/messages/AvroQuery"}
      protobufQuery: {$ref: "#/components/messages/ProtobufQuery"}
  results:
    address: treegame-results
    description: >-
      The setting output.topic. Read it with isolation.level=read_committed. A result has the key of
      its query, and a tombstone is passed on as a tombstone. A Debezium delete gives one too.
    messages:
      result: {$ref: "#/components/messages/Result"}
      avroResult: {$ref: "#/components/messages/AvroResult"}
      protobufResult: {$ref: "#/components/messages/ProtobufResult"}
  deadLetters:
    address: treegame-dlq
    description: The setting dlq.topic. Read it with isolation.level=read_committed.
    messages:
      deadLetter: {$ref: "#/components/messages/DeadLetter"}
  replies:
    description: >-
      A topic that the query names and the setting reply.topics allows. A reply is a copy of the
      result, in the same format, and may be repeated.
    messages:
      reply: {$ref: "#/components/messages/Reply"}

operations:
  receiveQueries:
    action: receive
    channel: {$ref: "#/channels/queries"}
    reply:
      address: {location: "$message.header#/kafka_replyTopic"}
      channel: {$ref: "#/channels/replies"}
  sendResults:
    action: send
    channel: {$ref: "#/channels/results"}
  sendDeadLetters:
    action: send
    channel: {$ref: "#/channels/deadLetters"}

components:
  messages:
    Query:
      summary: A query or a batch, as JSON.
      headers: {$ref: "#/components/schemas/QueryHeaders"}
      payload:
        schemaFormat: application/schema+json;version=draft-07
        schema: {$ref: ./query.schema.json}
    AvroQuery:
      summary: A query as Avro, which needs schema.registry.url.
      contentType: application/octet-stream
      bindings: {$ref: "#/components/messageBindings/Framed"}
      headers: {$ref: "#/components/schemas/QueryHeaders"}
      payload:
        schemaFormat: application/vnd.apache.avro+json;version=1.9.0
        schema: {$ref: ./query.avsc}
    ProtobufQuery:
      summary: A Query or a Batch of treegame.proto.
      description: It needs input.format=protobuf, or a registry's frame and schema.registry.url.
      contentType: application/protobuf
      payload: {type: string, format: binary}
    Result:
      summary: A result or the results of a batch, as JSON.
      description: With output.format=json-schema, a zero byte and a four-byte schema id come first.
      headers: {$ref: "#/components/schemas/ResultHeaders"}
      payload:
        schemaFormat: application/schema+json;version=draft-07
        schema: {$ref: ./result.schema.json}
    AvroResult:
      summary: A result or the results of a batch, with output.format=avro.
      contentType: application/octet-stream
      bindings: {$ref: "#/components/messageBindings/Framed"}
      headers: {$ref: "#/components/schemas/ResultHeaders"}
      payload:
        schemaFormat: application/vnd.apache.avro+json;version=1.9.0
        schema: {$ref: ./result.avsc}
    ProtobufResult:
      summary: A Result of treegame.proto, with output.format=protobuf.
      description: With schema.registry.url, a zero byte, a schema id and message indexes come first.
      contentType: application/protobuf
      headers: {$ref: "#/components/schemas/ResultHeaders"}
      payload: {type: string, format: binary}
    Reply:
      summary: A copy of a result. This is its form with output.format=json.
      correlationId: {location: "$message.header#/kafka_correlationId"}
      headers: {$ref: "#/components/schemas/ReplyHeaders"}
      payload:
        schemaFormat: application/schema+json;version=draft-07
        schema: {$ref: ./result.schema.json}
    DeadLetter:
      summary: A rejected record, or the rejected queries of a batch, in the original format.
      contentType: application/octet-stream
      headers: {$ref: "#/components/schemas/DeadLetterHeaders"}
      payload: {type: string, format: binary}

  messageBindings:
    Framed:
      kafka: {schemaIdLocation: payload, schemaIdPayloadEncoding: confluent}

  schemas:
    Count:
      type: string
      pattern: "^[0-9]+$"
    Source:
      description: >-
        The input record, as topic-partition@offset. Results of release 0.1.0 do not have it.
      type: string
    InputId:
      description: >-
        Tells the input topic from an earlier one of the same name, and from one on another cluster.
        Compare it, but do not parse it.
      type: string
    ReplayOf:
      description: The source of the first attempt, if the query was replayed.
      type: string
    CorrelationId:
      description: Any bytes by which the caller recognises its reply.
      type: string
    QueryHeaders:
      description: Any headers. These ask for a reply.
      type: object
      properties:
        kafka_replyTopic:
          description: The topic for the reply, which reply.topics must allow.
          type: string
        kafka_replyPartition:
          description: Its partition, as decimal digits or as four big-endian bytes.
          type: string
        kafka_correlationId: {$ref: "#/components/schemas/CorrelationId"}
    ReplyHeaders:
      description: The result's headers, except kafka_replyTopic and kafka_replyPartition, and these.
      type: object
      allOf: [{$ref: "#/components/schemas/ResultHeaders"}]
      required: [kafka_nest-is-disposed]
      properties:
        kafka_correlationId: {$ref: "#/components/schemas/CorrelationId"}
        kafka_nest-is-disposed:
          description: Tells NestJS that no further reply follows.
          type: string
        kafka_nest-err:
          description: If the whole record was rejected, a JSON object with its code and message.
          type: string
    ResultHeaders:
      description: >-
        The query's headers, except treegame.* and those in output.drop.headers, and these.
      type: object
      properties:
        treegame.source: {$ref: "#/components/schemas/Source"}
        treegame.input.id: {$ref: "#/components/schemas/InputId"}
        treegame.replay.of: {$ref: "#/components/schemas/ReplayOf"}
        treegame.error.code:
          description: The error code, if the whole record was rejected.
          type: string
        treegame.rejected:
          description: How many queries of a batch were rejected, if any were.
          allOf: [{$ref: "#/components/schemas/Count"}]
        ce_id:
          description: If the query was a binary CloudEvent, its ce_id.
          type: string
        ce_type:
          description: Set if the query was a binary CloudEvent.
          type: string
          const: io.treegame.result
        ce_source:
          description: If the query was a binary CloudEvent, its ce_source followed by /treegame.
          type: string
        ce_time:
          description: If the query was a binary CloudEvent, when the result was made.
          type: string
          format: date-time
        content-type:
          description: If the query was a binary CloudEvent, the media type of output.format.
          type: string
    DeadLetterHeaders:
      description: The headers of the rejected record, and these.
      type: object
      required: [treegame.error.code, treegame.error.message, treegame.source]
      properties:
        treegame.error.code:
          description: The error code. For a batch, that of its first rejected query.
          type: string
        treegame.error.message:
          description: The cause in words for people. It may be reworded.
          type: string
        treegame.error.codes:
          description: The distinct codes, separated by commas, if several queries were rejected.
          type: string
        treegame.source: {$ref: "#/components/schemas/Source"}
        treegame.input.id: {$ref: "#/components/schemas/InputId"}
        treegame.replay.of: {$ref: "#/components/schemas/ReplayOf"}
        treegame.rejected:
          description: How many queries of a batch were rejected.
          allOf: [{$ref: "#/components/schemas/Count"}]
        treegame.omitted.bytes:
          description: The size of the value, if it did not fit and the dead letter is empty instead.
          allOf: [{$ref: "#/components/schemas/Count"}]
