"""A producer and a consumer for a schema registry that share no code with treegame.

  send BROKER REGISTRY TOPIC SUBJECT SCHEMA   sends each JSON line of standard input as Avro
  read BROKER REGISTRY TOPIC                  prints each committed record of partition 0 as JSON
"""

import functools
import io
import json
import struct
import sys
import urllib.request

import avro.io
import avro.schema
from confluent_kafka import OFFSET_BEGINNING, Consumer, KafkaError, KafkaException, Producer, TopicPartition

FRAME = struct.Struct(">bI")


def call(url, body=None):
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(url, data, {"Content-Type": "application/json"})
    with urllib.request.urlopen(request) as reply:
        return json.load(reply)


def send(broker, registry, topic, subject, schema):
    schema_id = call(f"{registry}/subjects/{subject}/versions", {"schema": schema})["id"]
    print("registered", file=sys.stderr, flush=True)
    writer = avro.io.DatumWriter(avro.schema.parse(schema))
    producer = Producer({"bootstrap.servers": broker, "enable.idempotence": True})
    for line in sys.stdin:
        value = io.BytesIO()
        value.write(FRAME.pack(0, schema_id))
        writer.write(json.loads(line), avro.io.BinaryEncoder(value))
        producer.produce(topic, value.getvalue())
    producer.flush()


@functools.cache
def decoder(registry, schema_id):
    """Returns the schema's type, and a function that decodes a value without its frame."""
    found = call(f"{registry}/schemas/ids/{schema_id}")
    if found.get("schemaType") == "JSON":
        return "JSON", json.loads
    reader = avro.io.DatumReader(avro.schema.parse(found["schema"]))
    return "AVRO", lambda value: reader.read(avro.io.BinaryDecoder(io.BytesIO(value)))


def records(broker, topic):
    """Yields each committed record of partition 0."""
    consumer = Consumer({"bootstrap.servers": broker, "group.id": topic, "enable.auto.commit": False,
                         "isolation.level": "read_committed", "enable.partition.eof": True,
                         "fetch.wait.max.ms": 50})
    consumer.assign([TopicPartition(topic, 0, OFFSET_BEGINNING)])
    while not (record := consumer.poll()).error():
        yield record
    if record.error().code() != KafkaError._PARTITION_EOF:
        raise KafkaException(record.error())
    consumer.close()


def read(broker, registry, topic):
    for record in records(broker, topic):
        magic, schema_id = FRAME.unpack_from(record.value())
        assert magic == 0, record.value()
        schema_type, decode = decoder(registry, schema_id)
        headers = {name: value.decode() for name, value in record.headers() or []}
        print(json.dumps({"type": schema_type, "headers": headers, "value": decode(record.value()[FRAME.size:])}))


if __name__ == "__main__":
    {"send": send, "read": read}[sys.argv[1]](*sys.argv[2:])
