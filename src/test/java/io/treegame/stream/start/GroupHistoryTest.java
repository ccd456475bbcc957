package io.treegame.stream.start;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.kafka.JobStamp;
import io.treegame.kafka.TopicVersion;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.Test;

class GroupHistoryTest {
  private static final TopicVersion VERSION = new TopicVersion("cluster", Uuid.ONE_UUID);
  private static final TopicPartition FIRST = new TopicPartition("in", 0);
  private static final TopicPartition SECOND = new TopicPartition("in", 1);
  private static final List<TopicPartition> BOTH = List.of(FIRST, SECOND);

  private final GroupHistory history = new GroupHistory(VERSION, 2, Map.of(SECOND, 40L));

  @Test
  void withoutOffsetsOrWithOnlyAnOperatorsAnyPartitionMayHaveResults() {
    assertThat(history.mayHaveBegun(SECOND)).isTrue();
    history.observe(Map.of(FIRST, new OffsetAndMetadata(5)), BOTH);
    assertThat(history.mayHaveBegun(SECOND)).isTrue();
  }

  @Test
  void besideAProcessThatHasJustBegunTheJobStartFromApplies() {
    history.observe(Map.of(FIRST, stamped(0)), BOTH);
    assertThat(history.mayHaveBegun(SECOND)).isFalse();
    assertThat(history.firstOffset(SECOND)).isEqualTo(40);
  }

  @Test
  void aPartitionThatWasAddedStartsAtItsBeginning() {
    history.observe(Map.of(FIRST, stamped(1)), BOTH);
    assertThat(history.mayHaveBegun(SECOND)).isFalse();
    assertThat(history.firstOffset(SECOND)).isZero();
  }

  @Test
  void aPartitionThatOnceHadAnOffsetMayHaveResults() {
    history.observe(Map.of(FIRST, stamped(0), SECOND, stamped(0)), BOTH);
    history.observe(Map.of(), BOTH);
    assertThat(history.begunPartitions()).isEqualTo(2);
    assertThat(history.mayHaveBegun(SECOND)).isTrue();
  }

  @Test
  void aLossDuringTheFirstStartEndsTheBeliefThatTheJobIsNew() {
    history.onNewJob();
    history.onLoss();
    assertThat(history.mayHaveBegun(SECOND)).isTrue();
  }

  /** That release committed no offset for a partition before its first query. */
  @Test
  void aPartitionThatRelease010NeverCommittedHasNoResults() {
    var old = new OffsetAndMetadata(5, "treegame:1:cluster:" + Uuid.ONE_UUID + ":0");
    history.observe(Map.of(FIRST, old), BOTH);
    assertThat(history.mayHaveBegun(SECOND)).isFalse();
  }

  private static OffsetAndMetadata stamped(int begun) {
    return VERSION.stamp(new OffsetAndMetadata(5), new JobStamp(begun, "out", Uuid.ONE_UUID));
  }
}
