package io.treegame.bench;

import java.util.HashMap;
import java.util.Map;

/** The samples of one quantity, for each case and program that was measured. */
final class Results {
  private record Key(String caseName, Contender program) {}

  private final Map<Key, Samples> samples = new HashMap<>();

  void add(String caseName, Contender program, double value) {
    samples.computeIfAbsent(new Key(caseName, program), any -> new Samples()).add(value);
  }

  boolean has(String caseName, Contender program) {
    return samples.containsKey(new Key(caseName, program));
  }

  Samples get(String caseName, Contender program) {
    return samples.get(new Key(caseName, program));
  }

  /** Returns a table's cell: the value over this median, or nothing if that was not measured. */
  String ratio(double value, String caseName, Contender program) {
    return has(caseName, program) ? Samples.rounded(value / get(caseName, program).median()) : "";
  }
}
