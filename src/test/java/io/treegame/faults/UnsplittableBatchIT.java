package io.treegame.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.Board;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

/**
 * Kafka's producer never splits a tiny record off an oversized one, and retries the pair for ever.
 */
class UnsplittableBatchIT extends OnProxiedBroker {
  @Test
  void anOversizedAnswerBesideATombstoneIsStillRejected() throws Exception {
    pipeline.create(1, Map.of(pipeline.output, Map.of("max.message.bytes", "1000")));
    pipeline.send(
        "large",
        "{\"root\":" + Board.random(999, new Random(1)).root() + ",\"x\":1,\"scores\":true}");
    pipeline.send("t", null);
    // The long linger puts both results into one batch.
    pipeline.start(Timeouts.TRANSACTION, "--set=kafka.producer.linger.ms=500");
    var results = pipeline.awaitRecords(pipeline.output, 2);
    assertThat(results).extracting(ConsumerRecord::key).containsExactly("large", "t");
    assertThat(results.get(0).value()).contains("too_large");
  }
}
