package io.treegame.audit;

import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;

import io.treegame.kafka.AdminOps;
import io.treegame.scan.JobTopics;
import io.treegame.scan.Range;
import io.treegame.scan.TimeWindow;
import java.util.List;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;

/** Chooses what to read of the input, and tells the user what is no longer there to be read. */
final class InputRanges {
  private InputRanges() {}

  static List<Range> of(JobTopics job, TopicDescription input, TimeWindow window) {
    List<Range> ranges = job.committed(input, window);
    var earliest =
        job.admin().allOffsets(AdminOps.partitions(input), OffsetSpec.earliest(), READ_COMMITTED);
    long shortened =
        ranges.stream()
            .filter(it -> it.from() > 0 && it.from() <= earliest.getOrDefault(it.partition(), 0L))
            .count();
    if (shortened > 0) {
      job.user()
          .accept(
              "retention has deleted the oldest queries in %d partition(s) of %s; they are left out"
                  .formatted(shortened, input.name()));
    }
    return ranges;
  }
}
