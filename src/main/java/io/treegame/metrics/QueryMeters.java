package io.treegame.metrics;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.treegame.query.ErrorCode;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** The counters of queries, rejections and nodes. Each series exists from the start, at zero. */
public final class QueryMeters {
  private final MeterRegistry registry;
  private final String queriesHelp;
  private final Counter blueWins;
  private final Counter redWins;
  private final Counter draws;
  private final Counter rejected;
  private final Counter nodes;
  private final Map<ErrorCode, Counter> rejections = new EnumMap<>(ErrorCode.class);

  /** Takes the help text of {@code treegame_queries_total}, which says when a query counts. */
  public QueryMeters(MeterRegistry registry, String queriesHelp) {
    this.registry = registry;
    this.queriesHelp = queriesHelp;
    blueWins = outcome("blue_wins");
    redWins = outcome("red_wins");
    draws = outcome("draw");
    rejected = outcome("rejected");
    nodes = counter("nodes", "Nodes in answered queries");
    for (ErrorCode code : ErrorCode.values()) {
      rejections.put(code, counter("rejections", "Rejected queries", "code", code.label()));
    }
  }

  public void add(OutcomeCounts counts) {
    blueWins.increment((double) counts.blueWins);
    redWins.increment((double) counts.redWins);
    draws.increment((double) counts.draws);
    nodes.increment((double) counts.nodes);
    counts.rejections.forEach(
        (code, count) -> {
          rejected.increment(count);
          Objects.requireNonNull(rejections.get(code)).increment(count);
        });
  }

  public long answered() {
    return (long) (blueWins.count() + redWins.count() + draws.count());
  }

  public long rejected() {
    return (long) rejected.count();
  }

  /** Returns the series of {@code treegame_queries_total} for this outcome. */
  public Counter outcome(String name) {
    return counter("queries", queriesHelp, "outcome", name);
  }

  /** Returns the counter {@code treegame.NAME}, which is registered if it is new. */
  public Counter counter(String name, String help, String... tags) {
    return Counter.builder("treegame." + name).description(help).tags(tags).register(registry);
  }
}
