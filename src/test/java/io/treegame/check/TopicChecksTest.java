package io.treegame.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.check.Finding.Level;
import io.treegame.config.Settings;
import io.treegame.kafka.KafkaSettings;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopicChecksTest {
  private static final Node BROKER = new Node(1, "localhost", 9092);

  @ParameterizedTest
  @CsvSource({"3,2,OK", "3,1,WARNING", "3,3,WARNING", "3,,NOTE", "1,,WARNING"})
  void replicationShouldSurviveTheLossOfABroker(int replicas, String inSync, Level level) {
    var finding =
        TopicChecks.replication(topic(BROKER, replicas), config("min.insync.replicas", inSync));

    assertThat(finding.level()).isEqualTo(level);
  }

  @ParameterizedTest
  @CsvSource({"1000,1000,OK", "1000,,OK", "1000,1001,WARNING", "9000000,,WARNING", ",1000,NOTE"})
  void aSizeLimitIsHeldAgainstTheProducerAndTheInput(String limit, String input, Level level) {
    var finding =
        TopicChecks.sizeLimit(
            config("max.message.bytes", limit),
            config("max.message.bytes", input),
            KafkaSettings.from(new Settings(Map.of())));

    assertThat(finding.level()).isEqualTo(level);
  }

  @Test
  void aPartitionWithoutALeaderFails() {
    Finding finding = TopicChecks.leaders(topic(null, 1));

    assertThat(finding.level()).isEqualTo(Level.FAILURE);
    assertThat(finding.text()).contains("results-0");
  }

  private static TopicDescription topic(Node leader, int replicas) {
    List<Node> nodes = Collections.nCopies(replicas, BROKER);
    return new TopicDescription(
        "results", false, List.of(new TopicPartitionInfo(0, leader, nodes, nodes)));
  }

  private static Optional<Config> config(String key, String value) {
    return Optional.ofNullable(value).map(it -> new Config(List.of(new ConfigEntry(key, it))));
  }
}
