package io.treegame.faults;

import io.treegame.demo.LocalBroker;

/** Short timeouts, so that a test need not wait long for the cluster to notice a fault. */
final class Timeouts {
  /** Longer than a broker's session, so that a dead broker has lost its partitions by the abort. */
  static final String TRANSACTION = "--set=kafka.producer.transaction.timeout.ms=5000";

  static final String SESSION = "--set=kafka.consumer.session.timeout.ms=4000";

  private Timeouts() {}

  static LocalBroker shorten(LocalBroker broker) {
    return broker
        .set("broker.session.timeout.ms", "3000")
        .set("broker.heartbeat.interval.ms", "300")
        .set("group.min.session.timeout.ms", "1000")
        .set("transaction.abort.timed.out.transaction.cleanup.interval.ms", "250");
  }
}
