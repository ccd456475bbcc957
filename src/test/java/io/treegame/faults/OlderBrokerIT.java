package io.treegame.faults;

import io.treegame.demo.LocalBroker;
import io.treegame.e2e.Brokers;
import io.treegame.e2e.Job;
import io.treegame.e2e.Pipeline;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class OlderBrokerIT {
  @Test
  void aProcessIsKilledInMidTransactionOnKafka39() throws Exception {
    try (LocalBroker broker = Brokers.ofVersion("3.9.1");
        Pipeline pipeline = new Pipeline(broker.address())) {
      broker.start();
      try (Scenario scenario = new Scenario(pipeline)) {
        Job victim = scenario.startWorking("victim");
        scenario.startWorking("survivor");
        scenario.freezeInMidTransaction(victim, "victim");
        victim.signal("KILL");
        scenario.assertExactlyOnce();
      }
    }
  }
}
