package io.treegame.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The promise: one right result a query, one dead letter a rejection, each key in order. */
final class Checker {
  private final BitSet results = new BitSet();
  private final BitSet deadLetters = new BitSet();
  private final Map<String, Integer> latestByKey = new HashMap<>();
  private final List<String> violations = new ArrayList<>();

  void result(String key, String value) {
    int id = Workload.idOf(value);
    require(!results.get(id), "duplicate result", id);
    results.set(id);
    boolean right =
        Workload.isBad(id) ? value.contains("\"even_n\"") : value.equals(Workload.answer(id));
    require(right, "wrong result", id);
    Integer previous = latestByKey.put(key, id);
    require(previous == null || previous <= id, "key out of order", id);
  }

  void deadLetter(String value) {
    int id = Workload.idOf(value);
    require(!deadLetters.get(id), "duplicate dead letter", id);
    deadLetters.set(id);
    require(Workload.isBad(id) && value.equals(Workload.query(id)), "wrong dead letter", id);
  }

  boolean hasResultsUpTo(int count) {
    return results.nextClearBit(0) >= count;
  }

  void assertHoldsFor(int sent) {
    for (int id = 0; id < sent; id++) {
      require(results.get(id), "lost result", id);
      require(deadLetters.get(id) == Workload.isBad(id), "lost dead letter", id);
    }
    require(results.length() <= sent, "result without a query", results.length() - 1);
    assertThat(violations).isEmpty();
  }

  private void require(boolean holds, String violation, int id) {
    if (!holds && violations.size() < 20) {
      violations.add(violation + " " + id);
    }
  }
}
