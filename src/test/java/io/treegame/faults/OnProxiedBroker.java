package io.treegame.faults;

import io.treegame.demo.LocalBroker;
import io.treegame.e2e.Brokers;
import io.treegame.e2e.Pipeline;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** Gives a class one broker behind a proxy, and each of its tests a pipeline that bypasses that. */
@Tag("slow")
abstract class OnProxiedBroker {
  static KafkaProxy proxy;
  private static LocalBroker broker;
  Pipeline pipeline;

  @BeforeAll
  static void startBroker() throws Exception {
    int hiddenPort = LocalBroker.freePort();
    proxy = new KafkaProxy(hiddenPort);
    // Kafka's own default, under which a producer brings a deleted topic back.
    broker = Timeouts.shorten(Brokers.local()).set("auto.create.topics.enable", "true");
    Brokers.addListener(broker, "PROXIED", "PLAINTEXT", "127.0.0.1:" + hiddenPort, proxy.address())
        .start();
  }

  @AfterAll
  static void stopBroker() throws Exception {
    proxy.close();
    broker.close();
  }

  @BeforeEach
  final void openPipeline() {
    pipeline = new Pipeline(broker.address());
  }

  @AfterEach
  final void closePipeline() {
    pipeline.close();
    proxy.releaseCommits();
    proxy.serveOffsets(Map.of());
  }
}
