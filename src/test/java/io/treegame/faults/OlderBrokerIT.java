package io.treegame.faults;

import io.treegame.demo.LocalBroker;
import io.treegame.e2e.Brokers;
import io.treegame.e2e.Job;
import io.treegame.e2e.Pipeline;
import io.treegame.e2e.Program;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class OlderBrokerIT {
  @Test
  void aProcessIsKilledInMidTransactionOnKafka39() throws Exception {
    Path jars = Path.of("target/kafka-3.9").toAbsolutePath();
    String fetch = "mvn -B -q dependency:copy-dependencies -DoutputDirectory='" + jars + "'";
    Program.shell(Path.of("src/test/kafka-3.9"), fetch).assertExit(0);
    try (LocalBroker broker = Brokers.local(jars + "/*");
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
