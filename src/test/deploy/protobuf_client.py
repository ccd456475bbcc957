"""A Protobuf producer and consumer that share no code with treegame. protoc reads the schemas.

  send BROKER TOPIC FILE MESSAGE FRAME [HEADER=HEX ...]
      Sends each JSON line of standard input as that message of the file, after the hex bytes FRAME.
  read BROKER TOPIC FILE
      Prints each committed Result of partition 0 as JSON. A frame must lead to that message.
"""

import json
import pathlib
import subprocess
import sys

from confluent_kafka import Producer
from google.protobuf import descriptor_pb2, json_format, message_factory

from registry_client import records


def compile_file(file):
    """Returns the file's descriptor, and the classes of its messages by their full names."""
    path = pathlib.Path(file)
    compiled = subprocess.run(["protoc", f"-I{path.parent}", "-I/usr/include", "--include_imports",
                               "-o/dev/stdout", path.name], check=True, stdout=subprocess.PIPE)
    files = descriptor_pb2.FileDescriptorSet.FromString(compiled.stdout).file
    return files[-1], message_factory.GetMessages(files)


def send(broker, topic, file, name, frame, *headers):
    descriptor, classes = compile_file(file)
    pairs = [(key, bytes.fromhex(value)) for key, value in (one.split("=") for one in headers)]
    producer = Producer({"bootstrap.servers": broker, "enable.idempotence": True})
    for line in sys.stdin:
        message = json_format.Parse(line, classes[f"{descriptor.package}.{name}"]())
        producer.produce(topic, bytes.fromhex(frame) + message.SerializeToString(), headers=pairs)
    producer.flush()


def read(broker, topic, file):
    descriptor, classes = compile_file(file)
    for record in records(broker, topic):
        value, name = record.value(), "Result"
        if value[:1] == b"\0":
            assert value[5] == 2, "one message index, in zigzag code"
            value, name = value[7:], descriptor.message_type[value[6] // 2].name
        result = classes[f"{descriptor.package}.{name}"].FromString(value)
        print(json.dumps(json_format.MessageToDict(result), separators=(",", ":")))


{"send": send, "read": read}[sys.argv[1]](*sys.argv[2:])
