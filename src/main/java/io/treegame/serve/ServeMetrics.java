package io.treegame.serve;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.treegame.query.Answer;
import io.treegame.query.ErrorCode;
import io.treegame.query.Outcome;
import io.treegame.query.Rejection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The server's own meters. Those for queries have the same names as the stream job's. */
final class ServeMetrics {
  private static final List<Integer> STATUSES = List.of(200, 408, 413, 422, 500, 503);

  private final MeterRegistry registry;
  private final Counter blueWins;
  private final Counter redWins;
  private final Counter draws;
  private final Counter rejected;
  private final Counter nodes;
  private final Map<ErrorCode, Counter> rejections = new EnumMap<>(ErrorCode.class);
  private final List<Counter> requests;

  ServeMetrics(MeterRegistry registry) {
    this.registry = registry;
    blueWins = queries("blue_wins");
    redWins = queries("red_wins");
    draws = queries("draw");
    rejected = queries("rejected");
    nodes = counter("nodes", "Nodes in answered queries");
    for (ErrorCode code : ErrorCode.values()) {
      rejections.put(code, counter("rejections", "Rejected queries", "code", code.label()));
    }
    requests =
        STATUSES.stream()
            .map(
                status -> counter("requests", "Requests to /v1/solve", "status", status.toString()))
            .toList();
  }

  void count(Outcome outcome) {
    if (outcome instanceof Answer answer) {
      (answer.isDraw() ? draws : answer.blueWins() ? blueWins : redWins).increment();
      nodes.increment(answer.n());
    } else if (outcome instanceof Rejection rejection) {
      rejected.increment();
      Objects.requireNonNull(rejections.get(rejection.code())).increment();
    }
  }

  void countRequest(int status) {
    requests.get(STATUSES.indexOf(status)).increment();
  }

  private Counter queries(String outcome) {
    return counter("queries", "Queries that got a result", "outcome", outcome);
  }

  private Counter counter(String name, String help, String... tags) {
    return Counter.builder("treegame." + name).description(help).tags(tags).register(registry);
  }
}
