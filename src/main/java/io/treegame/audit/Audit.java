package io.treegame.audit;

import io.treegame.output.JsonLines;
import io.treegame.scan.JobTopics;
import io.treegame.scan.Range;
import io.treegame.scan.ResultIndex;
import io.treegame.scan.StoredRecord;
import io.treegame.scan.TimeWindow;
import io.treegame.scan.TopicScan;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.TopicDescription;

/** Checks that each input record has exactly one result. It holds offsets, and never records. */
public final class Audit {
  private final JobTopics job;
  private final TimeWindow window;
  private final Map<Status, LongAdder> counts = new EnumMap<>(Status.class);

  public Audit(JobTopics job, TimeWindow window) {
    this.job = job;
    this.window = window;
    Stream.of(Status.values()).forEach(status -> counts.put(status, new LongAdder()));
  }

  /** Writes a line for each fault, and then one with the totals. */
  public void run(JsonLines out) {
    TopicDescription input = job.admin().describeTopic(job.names().input());
    List<Range> ranges = InputRanges.of(job, input, window);
    long resultsSince = window.hasStart() ? window.since() - ResultIndex.CLOCK_SKEW : 0;
    Ledger ledger = new Ledger(job, input, resultsSince, (source, result, scan) -> {});
    tellOfLostInput(input, ledger);
    try (TopicScan scan = job.newScan()) {
      scan.read(ranges, query -> check(query, ledger, out));
    }
    ledger.tellOfNamelessResults();
    out.startObject().number("records", counts.values().stream().mapToLong(LongAdder::sum).sum());
    counts.forEach((status, count) -> out.number(status.label(), count.sum()));
    out.endLine();
  }

  public boolean hasFoundFaults() {
    return counts.entrySet().stream()
        .anyMatch(it -> it.getKey().isFault() && it.getValue().sum() > 0);
  }

  private void check(StoredRecord query, Ledger ledger, JsonLines out) {
    if (!window.contains(query.time())) {
      return;
    }
    Status status = ledger.statusOf(query.partition(), query.offset(), query.time());
    Objects.requireNonNull(counts.get(status)).increment();
    if (status.isFault()) {
      out.startObject().text("source", query.address().toString());
      out.text("status", status.label()).endLine();
    }
  }

  /**
   * Tells the user of offsets that retention deleted before the job had read them. They are not in
   * the totals, because an offset may have held a transaction marker and not a query.
   */
  private void tellOfLostInput(TopicDescription input, Ledger ledger) {
    for (Range kept : job.committed(input, TimeWindow.ALL)) {
      long next = ledger.committed(kept.partition().partition()).orElse(kept.from());
      if (next < kept.from()) {
        job.user()
            .accept(
                "%s: offsets %d to %d fell out of retention unanswered"
                    .formatted(kept.partition(), next, kept.from() - 1));
      }
    }
  }
}
