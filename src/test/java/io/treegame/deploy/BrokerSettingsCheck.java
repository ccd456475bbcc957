package io.treegame.deploy;

import java.util.HashMap;
import java.util.Map;
import kafka.server.KafkaConfig;

/**
 * Lets the broker's own code check settings, given as name, value, name, value. It needs a JVM of
 * its own, because the broker's classes do not work with the tests' newer kafka-clients.
 */
final class BrokerSettingsCheck {
  private BrokerSettingsCheck() {}

  public static void main(String[] args) {
    Map<String, String> settings = new HashMap<>();
    for (int i = 0; i < args.length; i += 2) {
      settings.put(args[i], args[i + 1]);
    }
    System.out.println("node: " + new KafkaConfig(settings).nodeId());
    settings.keySet().removeAll(KafkaConfig.configDef().names());
    System.out.println("unknown: " + settings.keySet());
  }
}
