package io.treegame.stream.worker;

import io.treegame.kafka.JobStamp;
import io.treegame.kafka.TopicVersion;
import io.treegame.stream.start.Starts;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/** Gives every partition without an offset the same answer, which a test can hold back. */
final class FakeStarts implements Starts {
  CompletableFuture<Map<TopicPartition, Long>> answer =
      CompletableFuture.completedFuture(Map.of(MockKafka.PARTITION, 0L));
  int begunPartitions;
  boolean knowsOfLoss;

  @Override
  public JobStamp stamp(TopicVersion version) {
    return new JobStamp(begunPartitions, "treegame-results", Uuid.ONE_UUID);
  }

  @Override
  public void onLostOffset(TopicVersion version) {
    knowsOfLoss = true;
  }

  @Override
  public Future<Map<TopicPartition, Long>> find(
      TopicVersion version, Set<TopicPartition> partitions) {
    return answer;
  }
}
