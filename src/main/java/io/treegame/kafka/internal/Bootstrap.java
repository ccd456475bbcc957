package io.treegame.kafka.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes any one live address in bootstrap.servers enough. Kafka's clients try one address at a
 * time, and wait for a silent one longer than our calls may take. So a new client is given only the
 * addresses that have just answered.
 *
 * <p>All addresses are tried at once, with the client's own TLS and login. If none answers within 5
 * s, or {@code request.timeout.ms}, the call times out. A name that stands for several hosts counts
 * as one address. A client keeps its list, so one that loses all its brokers has to be replaced.
 */
public final class Bootstrap {
  private static final Logger LOG = LoggerFactory.getLogger(Bootstrap.class);
  private static final String SERVERS = "bootstrap.servers";
  private static final String TIMEOUT = "request.timeout.ms";

  /** A process creates many clients, but should warn once for each outage of an address. */
  private static final Set<String> REPORTED = ConcurrentHashMap.newKeySet();

  private Bootstrap() {}

  /**
   * Returns a client's settings without the addresses that do not answer. Times out if none does.
   */
  public static Map<String, Object> withLiveServers(Map<String, Object> settings) {
    Map<String, Object> ofProbe = new HashMap<>(settings);
    ofProbe.putIfAbsent(TIMEOUT, 5_000);
    AdminClientConfig config = new AdminClientConfig(ofProbe);
    List<String> servers = config.getList(SERVERS);
    // There is nothing to choose, and connecting may cost a login.
    if (servers.size() == 1) {
      return settings;
    }
    List<String> live;
    try (Connections connections = new Connections(config, config.getInt(TIMEOUT))) {
      live = connections.liveServers();
    }
    REPORTED.removeAll(live);
    for (String server : servers) {
      if (!live.contains(server) && REPORTED.add(server)) {
        LOG.warn("no answer from {}; using the rest of kafka.bootstrap.servers", server);
      }
    }
    Map<String, Object> narrowed = new HashMap<>(settings);
    narrowed.put(SERVERS, live);
    return narrowed;
  }
}
