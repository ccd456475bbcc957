package io.treegame.stream.reply;

import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.kafka.internal.ReplyProducer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.PartitionInfo;

/** A reply producer whose test decides which topics exist, and when each record completes. */
public final class FakeReplyProducer implements ReplyProducer {
  final List<ProducerRecord<byte[], byte[]>> sent = new ArrayList<>();
  final Set<String> denied = new HashSet<>();
  boolean answersLookups = true;
  int lookups;
  int leader = 1;
  Duration unthrottledFor = Duration.ofDays(1);

  /** Runs once in each of the sender's polls, so a test can act in the middle of a wait. */
  volatile Runnable onPoll = () -> {};

  private Runnable lookup = () -> {};
  private final Map<String, List<PartitionInfo>> existing = new HashMap<>();
  private final Map<String, List<PartitionInfo>> known = new HashMap<>();
  private final Queue<Callback> inFlight = new ConcurrentLinkedQueue<>();

  /** Fails unless the task waits, and then ends once the other one has run. */
  public static void assertWaits(Runnable task, Runnable release) {
    var done = new FutureTask<>(task, true);
    Thread thread = new Thread(done);
    thread.setDaemon(true);
    thread.start();
    await().until(() -> done.isDone() || thread.getState() == Thread.State.TIMED_WAITING);
    assertThat(done).isNotDone();
    release.run();
    assertThat(done).succeedsWithin(Duration.ofSeconds(20));
  }

  /** Creates or changes a topic, which only a lookup reveals. */
  public FakeReplyProducer withTopic(String topic, int partitions, Integer... leaderless) {
    List<PartitionInfo> infos = new ArrayList<>();
    for (int number = 0; number < partitions; number++) {
      Node node = List.of(leaderless).contains(number) ? null : new Node(leader, "localhost", 1);
      infos.add(new PartitionInfo(topic, number, node, new Node[0], new Node[0]));
    }
    existing.put(topic, infos);
    return this;
  }

  /** Completes the oldest record that is in flight. Null stands for success. */
  public void completeNext(Exception failure) {
    // A worker also waits for its flush, which comes before it sends a reply that needed a lookup.
    await().until(() -> !inFlight.isEmpty());
    inFlight.remove().onCompletion(null, failure);
  }

  void completeAll(Exception failure) {
    while (!inFlight.isEmpty()) {
      completeNext(failure);
    }
  }

  @Override
  public Cluster cluster() {
    var partitions = known.values().stream().flatMap(List::stream).toList();
    return new Cluster(
        "cluster",
        partitions.stream().map(PartitionInfo::leader).filter(Objects::nonNull).distinct().toList(),
        partitions,
        Set.of(),
        Set.of());
  }

  @Override
  public void lookUp(Set<String> topics, Consumer<Set<String>> onAnswer) {
    lookups++;
    lookup =
        () -> {
          topics.forEach(topic -> known.compute(topic, (same, old) -> existing.get(topic)));
          onAnswer.accept(denied);
        };
    if (answersLookups) {
      lookup.run();
    }
  }

  /** Answers the lookup that is under way, and all later ones. */
  void resumeLookups() {
    answersLookups = true;
    lookup.run();
  }

  @Override
  public Duration unthrottledFor() {
    onPoll.run();
    return unthrottledFor;
  }

  @Override
  public void send(ProducerRecord<byte[], byte[]> record, Callback callback) {
    sent.add(record);
    inFlight.add(callback);
  }

  @Override
  public void close() {
    completeAll(new KafkaException("Producer is closed forcefully."));
    known.clear();
  }
}
