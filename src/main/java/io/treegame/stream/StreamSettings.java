package io.treegame.stream;

import io.treegame.query.QuerySettings;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** The settings of the stream job. They check themselves, so an invalid set cannot exist. */
public record StreamSettings(
    KafkaSettings kafka,
    String inputTopic,
    String outputTopic,
    String dlqTopic,
    String group,
    String instanceId,
    int workers,
    Duration commitInterval,
    QuerySettings query,
    Set<String> dropHeaders,
    int createPartitions,
    boolean createTopics,
    boolean untilEnd) {

  public StreamSettings {
    requireTopicName("input.topic", inputTopic);
    requireTopicName("output.topic", outputTopic);
    requireTopicName("dlq.topic", dlqTopic);
    requireDifferent("input.topic and output.topic", inputTopic, outputTopic, "its own results");
    requireDifferent("input.topic and dlq.topic", inputTopic, dlqTopic, "its own dead letters");
    if (outputTopic.equals(dlqTopic)) {
      throw new InvalidSettingException(
          "output.topic and dlq.topic are both "
              + dlqTopic
              + ", so a rejected query would get two"
              + " records there; give each a topic of its own");
    }
    if (group.isBlank() || instanceId.isBlank()) {
      throw new InvalidSettingException((group.isBlank() ? "group" : "instance.id") + " is empty");
    }
    long timeoutMs = kafka.transactionTimeoutMs();
    if (commitInterval.toMillis() > timeoutMs / 2) {
      throw new InvalidSettingException(
          "commit.interval.ms is "
              + commitInterval.toMillis()
              + ", but may be at most half of"
              + " kafka.producer.transaction.timeout.ms, which is "
              + timeoutMs);
    }
  }

  List<String> topics() {
    return List.of(inputTopic, outputTopic, dlqTopic);
  }

  String transactionalId(int worker) {
    return group + "-" + instanceId + "-" + worker;
  }

  private static void requireTopicName(String key, String name) {
    if (!name.matches("(?!\\.\\.?$)[a-zA-Z0-9._-]{1,249}")) {
      throw new InvalidSettingException(
          key + " is '" + name + "', but a topic's name is 1 to 249 of a-z A-Z 0-9 . _ -");
    }
  }

  private static void requireDifferent(String keys, String input, String other, String what) {
    if (input.equals(other)) {
      throw new InvalidSettingException(
          keys
              + " are both "
              + input
              + ", so the job would read "
              + what
              + " for ever; give each"
              + " a topic of its own");
    }
  }
}
