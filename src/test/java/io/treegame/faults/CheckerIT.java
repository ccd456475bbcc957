package io.treegame.faults;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.treegame.e2e.OnSharedBroker;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** Shows that the check can fail. */
class CheckerIT extends OnSharedBroker {
  @Test
  void catchesADuplicateOnTheTopic() throws Exception {
    try (Scenario scenario = new Scenario(pipeline)) {
      scenario.startWorking("a");
      pipeline
          .producer(Map.of())
          .send(new ProducerRecord<>(pipeline.output, "k", Workload.answer(3)))
          .get();
      assertThatThrownBy(scenario::assertExactlyOnce).hasMessageContaining("duplicate result 3");
    }
  }

  @Test
  void catchesALossAWrongResultAndAChangeOfOrder() {
    Checker checker = new Checker();
    checker.result("k", Workload.answer(2));
    checker.result("k", Workload.answer(0));
    checker.result("k", Workload.answer(3).replace("\"n\":", "\"n\":1"));
    assertThatThrownBy(() -> checker.assertHoldsFor(8))
        .hasMessageContainingAll(
            "lost result 1", "key out of order 0", "wrong result 3", "lost dead letter 7");
  }
}
