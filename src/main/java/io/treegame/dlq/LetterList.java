package io.treegame.dlq;

import io.treegame.output.JsonLines;
import io.treegame.scan.JobTopics;
import io.treegame.scan.Range;
import io.treegame.scan.TopicScan;
import java.util.List;
import org.apache.kafka.clients.admin.TopicDescription;

/** Lists dead letters, partition by partition, up to the end that the topic has at the start. */
public final class LetterList {
  private LetterList() {}

  public static void print(JobTopics job, LetterFilter filter, JsonLines out) {
    TopicDescription topic = job.admin().describeTopic(job.names().dlq());
    try (TopicScan scan = job.newScan()) {
      for (Range range : job.committed(topic, filter.window())) {
        scan.read(
            List.of(range),
            letter -> {
              if (filter.matches(letter)) {
                LetterPrinter.print(scan.load(letter), out);
              }
            });
      }
    }
  }
}
