# Sends a Protobuf query, and reads its result. Needs the packages confluent-kafka and protobuf, and:
#   treegame stream --set input.format=protobuf --set output.format=protobuf
#   protoc -Ischemas --python_out=docs/examples treegame.proto
import uuid
from confluent_kafka import Consumer, Producer
from treegame_pb2 import Query, Result

kafka = {"bootstrap.servers": "localhost:9092"}
key = str(uuid.uuid4())
query = Query(id_text=key, root=[1, 2, 3, 0, 0, 4, 5], x_number=2)

producer = Producer(kafka)
producer.produce("treegame-queries", key=key, value=query.SerializeToString())
producer.flush()

consumer = Consumer({**kafka, "group.id": key, "auto.offset.reset": "earliest",
                     "isolation.level": "read_committed"})
consumer.subscribe(["treegame-results"])
while (record := consumer.poll(1)) is None or record.key() != key.encode():
    pass
consumer.close()

result = Result.FromString(record.value())
print(result.error.message if result.HasField("error") else f"blue wins: {result.blue_wins}")
