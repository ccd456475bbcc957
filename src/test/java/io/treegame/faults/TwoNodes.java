package io.treegame.faults;

import static io.treegame.e2e.Program.await;

import io.treegame.demo.LocalBroker;
import io.treegame.e2e.Brokers;
import io.treegame.e2e.Pipeline;
import java.io.IOException;
import java.util.Map;

/**
 * A cluster in which a partition can lose its leader while transactions go on. Node 1 is the
 * controller, holds Kafka's internal topics and stands behind a proxy. Node 2 is there to be
 * killed.
 */
final class TwoNodes implements AutoCloseable {
  final KafkaProxy proxy;
  private final LocalBroker first;
  private final LocalBroker second;
  private boolean secondRuns;

  TwoNodes(String version) throws Exception {
    int hiddenPort = LocalBroker.freePort();
    proxy = new KafkaProxy(hiddenPort);
    first = Timeouts.shorten(Brokers.ofVersion(version));
    Brokers.addListener(first, "PROXIED", "PLAINTEXT", "127.0.0.1:" + hiddenPort, proxy.address());
    // A client sees only the nodes that have a listener of the name that it came in by.
    second = Timeouts.shorten(Brokers.ofVersion(version));
    String direct = "127.0.0.1:" + LocalBroker.freePort();
    Brokers.addListener(second, "PROXIED", "PLAINTEXT", direct, direct)
        .set("listeners", "PLAINTEXT://" + second.address() + ",PROXIED://" + direct)
        .set("node.id", "2")
        .set("process.roles", "broker")
        .set("controller.quorum.voters", "1@" + first.controllerAddress());
  }

  void start() throws Exception {
    first.start();
    // Their first use creates the internal topics, while node 1 is the only place for them.
    try (Pipeline probe = new Pipeline(first.address())) {
      probe.producer(Map.of("transactional.id", probe.group)).initTransactions();
      probe.committedOffsets();
    }
  }

  /** Mends what the last test has broken, and returns a pipeline that bypasses the proxy. */
  Pipeline newPipeline() throws Exception {
    proxy.releaseCommits();
    startSecond();
    Pipeline pipeline = new Pipeline(first.address());
    await().until(() -> pipeline.admin.describeCluster().nodes().get().size() == 2);
    return pipeline;
  }

  void killSecond() {
    second.kill();
    secondRuns = false;
  }

  void startSecond() throws Exception {
    if (!secondRuns) {
      second.start();
      secondRuns = true;
    }
  }

  @Override
  public void close() throws IOException {
    proxy.close();
    second.close();
    first.close();
  }
}
