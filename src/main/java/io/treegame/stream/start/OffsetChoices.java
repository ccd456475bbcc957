package io.treegame.stream.start;

import io.treegame.kafka.KafkaSettings;
import java.util.Collection;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;

/** Tells an operator how to set the offsets that the job cannot choose by itself. */
public final class OffsetChoices {
  private final String reset;

  public OffsetChoices(KafkaSettings kafka, String group, Collection<TopicPartition> partitions) {
    String numbers =
        partitions.stream()
            .map(TopicPartition::partition)
            .sorted()
            .map(String::valueOf)
            .collect(Collectors.joining(","));
    reset =
        "kafka-consumer-groups.sh --bootstrap-server %s --group %s --topic %s:%s --reset-offsets"
            .formatted(
                quoted(kafka.bootstrapServers()),
                quoted(group),
                partitions.iterator().next().topic(),
                numbers);
  }

  /** Returns the choices for partitions whose place is not known. */
  public String forUnknownPlace() {
    return choice("answer everything again", "--to-earliest")
        + choice("go on from a time, in UTC", "--to-datetime YYYY-MM-DDTHH:MM:SS.000")
        + choice("skip every query that is there", "--to-latest");
  }

  /** Returns the choices for partitions whose offsets are right, but whose results are gone. */
  String forLostResults() {
    return choice("answer everything again", "--to-earliest")
        + choice("answer again from a time, in UTC", "--to-datetime YYYY-MM-DDTHH:MM:SS.000")
        + choice("go on where the job stopped, without the lost results", "--to-current");
  }

  private String choice(String effect, String flags) {
    return "\nTo " + effect + ":\n  " + reset + " " + flags + " --execute";
  }

  /** Quotes a word for the shell, if it needs that. */
  private static String quoted(String word) {
    return word.matches("[\\w.,:-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
