package io.treegame.kafka;

import io.treegame.config.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Exposes the job's batch, fetch and socket sizes, so that all benchmarked programs use the same
 * ones.
 */
public final class Tuning {
  private static final KafkaSettings DEFAULTS = KafkaSettings.from(new Settings(Map.of()));

  private Tuning() {}

  public static Map<String, Object> consumer() {
    int fetchBytes =
        Integer.getInteger(
            "bench.peer.fetch", FetchSize.bytes(Runtime.getRuntime().maxMemory(), 1, 1));
    return only(
        DEFAULTS.workerConsumer("", "", 0, fetchBytes),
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
