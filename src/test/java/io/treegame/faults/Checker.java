package io.treegame.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.faults.Workload.Item;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The promise: one right result for each record, one dead letter for each record with a rejection,
 * and each key in order.
 */
final class Checker {
  private static final Pattern SOURCE = Pattern.compile("\\d+@\\d+");

  private final BitSet results = new BitSet();
  private final BitSet deadLetters = new BitSet();
  private final Map<String, Integer> latestByKey = new HashMap<>();
  private final List<String> violations = new ArrayList<>();
  private final List<String> tooLarge = new ArrayList<>();
  private final Map<String, Integer> violationCounts = new TreeMap<>();
  private final boolean allowsRepeats;
  private final IntFunction<String> sources;
  private int emptyDeadLetters;

  /**
   * With repeats allowed, each record's first result must still be in its key's order. {@code
   * sources} gives TOPIC-PARTITION@OFFSET of each batch that holds a bad query.
   */
  Checker(boolean allowsRepeats, IntFunction<String> sources) {
    this.allowsRepeats = allowsRepeats;
    this.sources = sources;
  }

  void result(String key, String value, Map<String, String> headers) {
    // A record that cannot be read has no id, so its result goes by its source.
    if (value.contains("\"too_large\"")) {
      Matcher source = SOURCE.matcher(value);
      tooLarge.add(source.find() ? source.group() : value);
      return;
    }
    int id = Workload.idOf(value);
    if (allowsRepeats && results.get(id)) {
      return;
    }
    require(!results.get(id), "duplicate result", id);
    results.set(id);
    if (Workload.isBatch(id)) {
      checkBatch(id, JsonMapper.shared().readTree(value), headers.get("treegame.rejected"));
    } else {
      boolean right =
          Workload.isBad(id) ? value.contains("\"even_n\"") : value.equals(Workload.answer(id));
      require(right, "wrong result", id);
    }
    Integer previous = latestByKey.put(key, id);
    require(previous == null || previous <= id, "key out of order", id);
  }

  void deadLetter(String value, Map<String, String> headers) {
    if (value == null || value.isEmpty()) {
      emptyDeadLetters++;
      return;
    }
    int id = Workload.idOf(value);
    require(allowsRepeats || !deadLetters.get(id), "duplicate dead letter", id);
    deadLetters.set(id);
    require(Workload.isBad(id) && value.equals(Workload.deadLetter(id)), "wrong dead letter", id);
    if (Workload.isBatch(id)) {
      String source = headers.get("treegame.source");
      require(Objects.equals(source, sources.apply(id)), "wrong source of dead letter", id);
    }
  }

  Set<String> kindsOfViolation() {
    return violationCounts.keySet();
  }

  boolean hasResultsUpTo(int count) {
    return results.nextClearBit(0) >= count;
  }

  void assertHoldsFor(int sent) {
    assertHoldsFor(sent, List.of());
  }

  /** Takes the records that were too large to read, each as PARTITION@OFFSET. */
  void assertHoldsFor(int sent, List<String> oversized) {
    for (int id = 0; id < sent; id++) {
      require(results.get(id), "lost result", id);
      require(deadLetters.get(id) == Workload.isBad(id), "lost dead letter", id);
    }
    require(results.length() <= sent, "result without a query", results.length() - 1);
    assertThat(violations).as("%s among %d records", violationCounts, sent).isEmpty();
    assertThat(tooLarge).as("too_large results").containsExactlyInAnyOrderElementsOf(oversized);
    assertThat(emptyDeadLetters).as("empty dead letters").isEqualTo(oversized.size());
  }

  private void checkBatch(int id, JsonNode array, String rejectedHeader) {
    List<Item> items = Workload.items(id);
    long bad = items.stream().filter(Item::isBad).count();
    require(
        Objects.equals(rejectedHeader, bad == 0 ? null : String.valueOf(bad)),
        "wrong count of rejections",
        id);
    List<String> expected = items.stream().map(Item::id).toList();
    List<String> ids = array.valueStream().map(result -> result.path("id").toString()).toList();
    if (!ids.equals(expected)) {
      require(false, describeDifference(ids, expected), id);
      return;
    }
    for (int i = 0; i < items.size(); i++) {
      JsonNode result = array.get(i);
      if (items.get(i).isBad()) {
        require(result.at("/error/code").asString("").equals("even_n"), "wrong item in", id);
        String source = sources.apply(id) + "#" + i;
        require(result.path("source").asString("").equals(source), "wrong source of item in", id);
      } else {
        require(result.toString().equals(items.get(i).answer()), "wrong item in", id);
      }
    }
  }

  private static String describeDifference(List<String> ids, List<String> expected) {
    if (!ids.containsAll(expected)) {
      return "lost item in";
    }
    return ids.size() > expected.size() ? "extra item in" : "items out of order in";
  }

  private void require(boolean holds, String violation, int id) {
    if (!holds) {
      violationCounts.merge(violation, 1, Integer::sum);
      if (violations.size() < 20) {
        violations.add(violation + " " + id);
      }
    }
  }
}
