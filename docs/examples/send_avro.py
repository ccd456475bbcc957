# Sends an Avro query in a registry's frame. Needs the packages confluent-kafka and avro, and a job
# with schema.registry.url. Run it from the folder that holds schemas/.
import io, json, struct, urllib.request
import avro.io, avro.schema
from confluent_kafka import Producer

schema = open("schemas/query.avsc").read()
request = urllib.request.Request("http://localhost:8081/subjects/treegame-queries-value/versions",
                                 json.dumps({"schema": schema}).encode(),
                                 {"Content-Type": "application/json"})
schema_id = json.load(urllib.request.urlopen(request))["id"]

value = io.BytesIO()
value.write(struct.pack(">bI", 0, schema_id))
query = {"id": "q1", "root": [1, 2, 3], "x": 2, "layout": "level"}
avro.io.DatumWriter(avro.schema.parse(schema)).write(query, avro.io.BinaryEncoder(value))

producer = Producer({"bootstrap.servers": "localhost:9092"})
producer.produce("treegame-queries", key=query["id"], value=value.getvalue())
producer.flush()
