package io.treegame.kafka.internal;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.errors.ConcurrentTransactionsException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnstableOffsetCommitException;
import org.apache.kafka.common.message.FindCoordinatorRequestData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.FindCoordinatorRequest;
import org.apache.kafka.common.requests.FindCoordinatorRequest.CoordinatorType;
import org.apache.kafka.common.requests.FindCoordinatorResponse;
import org.apache.kafka.common.utils.Time;
import org.jspecify.annotations.Nullable;

/**
 * A blocking connection to the coordinator of a transactional id or a group, with the producer's
 * own settings.
 */
final class CoordinatorConnection implements AutoCloseable {
  private static final int TIMEOUT_MS = 5_000;
  private static final Time TIME = Time.SYSTEM;

  private final CoordinatorType type;
  private final String key;
  private final Connections connections;
  private @Nullable Node coordinator;
  private int bootstrapAttempts;

  CoordinatorConnection(ProducerConfig config, CoordinatorType type, String key) {
    this.type = type;
    this.key = key;
    connections = new Connections(config, TIMEOUT_MS);
  }

  /**
   * Sends requests together until the reply to the first is final, for a few seconds at most, and
   * returns the reply to the last. Like the producer, it retries when the coordinator is busy, has
   * moved or cannot be reached.
   *
   * @param check throws the first reply's error, if it has one
   */
  AbstractResponse call(
      List<AbstractRequest.Builder<?>> requests, Consumer<AbstractResponse> check) {
    long deadline = TIME.milliseconds() + TIMEOUT_MS;
    for (long pauseMs = 1; ; pauseMs = Math.min(pauseMs + 1 + pauseMs / 4, 200)) {
      try {
        List<AbstractResponse> replies = connections.send(coordinator(), requests);
        check.accept(replies.get(0));
        return replies.get(replies.size() - 1);
      } catch (RetriableException failure) {
        if (!(failure instanceof ConcurrentTransactionsException
            || failure instanceof UnstableOffsetCommitException)) {
          coordinator = null;
        }
        if (TIME.milliseconds() > deadline) {
          throw new TimeoutException(
              "the " + type.name().toLowerCase(Locale.ROOT) + " coordinator did not finish in time",
              failure);
        }
        TIME.sleep(pauseMs);
      }
    }
  }

  static void throwAnyError(AbstractResponse reply) {
    reply.errorCounts().keySet().stream()
        // One partition's error makes the broker report this one for all the others.
        .filter(error -> error != Errors.OPERATION_NOT_ATTEMPTED)
        .forEach(Errors::maybeThrow);
  }

  @Override
  public void close() {
    connections.close();
  }

  private Node coordinator() {
    if (coordinator == null) {
      List<String> live = connections.liveServers();
      // In turn, because a broker that is cut off from its cluster answers, but cannot help.
      String server = live.get(Math.floorMod(bootstrapAttempts++, live.size()));
      var request =
          new FindCoordinatorRequestData().setKeyType(type.id()).setCoordinatorKeys(List.of(key));
      var reply =
          (FindCoordinatorResponse)
              connections.sendOnce(server, new FindCoordinatorRequest.Builder(request));
      var found = reply.coordinators().get(0);
      Errors.forCode(found.errorCode()).maybeThrow();
      coordinator = new Node(found.nodeId(), found.host(), found.port());
    }
    return coordinator;
  }
}
