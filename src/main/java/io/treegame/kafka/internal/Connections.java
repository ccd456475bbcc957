package io.treegame.kafka.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.ApiVersions;
import org.apache.kafka.clients.BootstrapConfiguration;
import org.apache.kafka.clients.ClientResponse;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.clients.ManualMetadataUpdater;
import org.apache.kafka.clients.MetadataRecoveryStrategy;
import org.apache.kafka.clients.NetworkClient;
import org.apache.kafka.clients.NetworkClientUtils;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.errors.NetworkException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.network.Selector;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.common.utils.internals.LogContext;

/** Blocking connections to brokers that the caller chooses, with a client's own TLS and login. */
final class Connections implements AutoCloseable {
  private static final Time TIME = Time.SYSTEM;

  /** After the first answer, the other addresses get as long again, and at least this long. */
  private static final int GRACE_MS = 500;

  /**
   * A server that speaks another protocol, such as TLS, seems to announce a reply of hundreds of
   * megabytes. Kafka's own clients allocate that, and can run out of memory.
   */
  private static final int MAX_REPLY_BYTES = 64 << 20;

  private final List<String> servers;
  private final int timeoutMs;
  private final Metrics metrics = new Metrics();
  private final ApiVersions versions = new ApiVersions();
  private final NetworkClient client;

  Connections(AbstractConfig config, int timeoutMs) {
    this.timeoutMs = timeoutMs;
    servers = config.getList("bootstrap.servers");
    LogContext log = new LogContext();
    Selector selector =
        new Selector(
            MAX_REPLY_BYTES,
            config.getLong("connections.max.idle.ms"),
            metrics,
            TIME,
            "direct",
            Map.of(),
            /* metricsPerConnection= */ false,
            ClientUtils.createChannelBuilder(config, TIME, log),
            log);
    client =
        new NetworkClient(
            selector,
            new ManualMetadataUpdater(),
            config.getString("client.id"),
            /* maxInFlightRequestsPerConnection= */ Integer.MAX_VALUE,
            config.getLong("reconnect.backoff.ms"),
            config.getLong("reconnect.backoff.max.ms"),
            config.getInt("send.buffer.bytes"),
            config.getInt("receive.buffer.bytes"),
            timeoutMs,
            config.getLong("socket.connection.setup.timeout.ms"),
            config.getLong("socket.connection.setup.timeout.max.ms"),
            TIME,
            /* discoverBrokerVersions= */ true,
            versions,
            log,
            MetadataRecoveryStrategy.NONE,
            BootstrapConfiguration.DISABLED,
            /* metadataClusterCheckEnable= */ false);
  }

  /**
   * Connects to all bootstrap addresses at once, and returns those that answer. A refused login is
   * an answer. If every connection fails outright, it returns them all, so that the caller's own
   * attempt tells why.
   *
   * @throws TimeoutException if none answers, and at least one is silent
   */
  List<String> liveServers() {
    if (servers.size() == 1) {
      return servers;
    }
    Set<String> live = new HashSet<>();
    Set<String> undecided = new HashSet<>(servers);
    long start = TIME.milliseconds();
    long deadline = start + timeoutMs;
    for (long now = start; !undecided.isEmpty() && now < deadline; now = TIME.milliseconds()) {
      client.poll(now == start ? 0 : 10, now);
      for (String server : servers) {
        Node node = nodeOf(server);
        if (client.connectionFailed(node)) {
          undecided.remove(server);
        }
        if (client.authenticationException(node) != null || isBroker(node, now)) {
          deadline = live.isEmpty() ? now + Math.max(GRACE_MS, now - start) : deadline;
          live.add(server);
          undecided.remove(server);
        }
      }
    }
    servers.forEach(server -> client.close(nodeOf(server).idString()));
    if (live.isEmpty() && !undecided.isEmpty()) {
      throw new TimeoutException("no answer from " + String.join(",", servers));
    }
    return live.isEmpty() ? servers : servers.stream().filter(live::contains).toList();
  }

  /** Sends a request to a bootstrap address, over a connection of its own. */
  AbstractResponse sendOnce(String server, AbstractRequest.Builder<?> request) {
    Node node = nodeOf(server);
    AbstractResponse reply = send(node, List.of(request)).get(0);
    client.close(node.idString());
    return reply;
  }

  /** Sends each request as soon as the one before it is written, and then waits for the replies. */
  List<AbstractResponse> send(Node node, List<AbstractRequest.Builder<?>> requests) {
    List<ClientResponse> replies = new ArrayList<>();
    try {
      for (var request : requests) {
        if (!NetworkClientUtils.awaitReady(client, node, TIME, timeoutMs)) {
          throw new IOException("not connected in time");
        }
        long now = TIME.milliseconds();
        client.send(
            client.newClientRequest(node.idString(), request, now, true, timeoutMs, replies::add),
            now);
      }
      // A lost connection and a timeout each count as a reply, so this ends.
      while (replies.size() < requests.size()) {
        client.poll(timeoutMs, TIME.milliseconds());
      }
      for (ClientResponse reply : replies) {
        if (reply.versionMismatch() != null) {
          throw reply.versionMismatch();
        }
        if (!reply.hasResponse()) {
          throw new IOException("disconnected");
        }
      }
      return replies.stream().map(ClientResponse::responseBody).toList();
    } catch (IOException failure) {
      throw new NetworkException("no answer from " + node.host() + ":" + node.port());
    }
  }

  @Override
  public void close() {
    client.close();
    metrics.close();
  }

  /** A controller's port answers too, but has no metadata for clients. */
  private boolean isBroker(Node node, long now) {
    return client.ready(node, now)
        && versions.get(node.idString()).apiVersion(ApiKeys.METADATA) != null;
  }

  /** Negative ids cannot clash with those of brokers. */
  private Node nodeOf(String server) {
    return new Node(-1 - servers.indexOf(server), Utils.getHost(server), Utils.getPort(server));
  }
}
