# Sends a JSON query, and reads its result. Needs the package confluent-kafka and a running job.
import json, uuid
from confluent_kafka import Consumer, Producer

kafka = {"bootstrap.servers": "localhost:9092"}
query = {"id": str(uuid.uuid4()), "root": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11], "x": 3}

producer = Producer(kafka)
producer.produce("treegame-queries", key=query["id"], value=json.dumps(query))
producer.flush()

# Without read_committed, a consumer also sees the results of aborted transactions.
consumer = Consumer({**kafka, "group.id": query["id"], "auto.offset.reset": "earliest",
                     "isolation.level": "read_committed"})
consumer.subscribe(["treegame-results"])
while True:
    record = consumer.poll(1)
    if record is not None and record.key() == query["id"].encode():
        break
consumer.close()

result = json.loads(record.value())
print(result["error"]["message"] if "error" in result else f"blue wins: {result['blueWins']}")
