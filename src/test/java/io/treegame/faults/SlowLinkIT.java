package io.treegame.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.demo.LocalBroker;
import io.treegame.e2e.Brokers;
import io.treegame.e2e.Job;
import io.treegame.e2e.Pipeline;
import io.treegame.link.Link;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SlowLinkIT {
  @Test
  void aProcessJoinsAndAnotherIsKilledOverATwentyMillisecondLink() throws Exception {
    try (LocalBroker broker = Timeouts.shorten(Brokers.local());
        Link link = Brokers.addLink(broker, 20)) {
      broker.start();
      try (Pipeline pipeline = new Pipeline(broker.address());
          Scenario scenario = new Scenario(pipeline)) {
        Job victim = scenario.startWorking("victim", Timeouts.TRANSACTION, Timeouts.SESSION);
        Job survivor = scenario.startWorking("survivor", Timeouts.TRANSACTION, Timeouts.SESSION);
        scenario.freezeInMidTransaction(victim, "victim");
        victim.signal("KILL");
        scenario.awaitAnswers();
        scenario.assertExactlyOnce();
        assertThat(survivor.err()).contains(link.address());
      }
    }
  }
}
