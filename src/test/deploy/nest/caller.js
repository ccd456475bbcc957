// Asks through NestJS's own client, and prints how each Observable ends.
require("reflect-metadata");
const { Logger } = require("@nestjs/common");
const { ClientKafka } = require("@nestjs/microservices");
const { lastValueFrom, timeout, toArray } = require("rxjs");

async function main(broker, topic) {
  Logger.overrideLogger(false);
  const client = new ClientKafka({
    client: { brokers: [broker] },
    consumer: { groupId: topic, maxWaitTimeInMs: 100 },
    // Or a reply could arrive before the new group has found the end of the topic.
    subscribe: { fromBeginning: true },
  });
  client.subscribeToResponseOf(topic);
  await client.connect();
  const good = { root: [1, 2, 3], x: 2 };
  const bad = { root: [1, 2, 3], x: 9 };
  for (const query of [good, bad, [good, bad]]) {
    await lastValueFrom(client.send(topic, query).pipe(toArray(), timeout(60_000))).then(
      (values) => console.log("complete", JSON.stringify(values)),
      (error) => console.log("error", JSON.stringify(error)),
    );
  }
  await client.close();
}

main(...process.argv.slice(2));
