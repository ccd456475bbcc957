package io.treegame.stream;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The job's own batch, fetch and socket sizes, so that the contenders are always tuned alike. */
public final class Tuning {
  private static final KafkaSettings DEFAULTS =
      new KafkaSettings(Map.of("kafka.bootstrap.servers", "unused:1"));

  private Tuning() {}

  public static Map<String, Object> consumer() {
    return only(
        DEFAULTS.consumer("", "", 0),
        "fetch.max.bytes",
        "max.partition.fetch.bytes",
        "max.poll.records",
        "receive.buffer.bytes");
  }

  public static Map<String, Object> producer() {
    return only(
        DEFAULTS.transactionalProducer("", 0),
        "batch.size",
        "linger.ms",
        "max.request.size",
        "send.buffer.bytes",
        "retry.backoff.ms");
  }

  private static Map<String, Object> only(Map<String, Object> config, String... keys) {
    Map<String, Object> kept = new HashMap<>(config);
    kept.keySet().retainAll(Set.of(keys));
    return kept;
  }
}
