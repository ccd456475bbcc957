package io.treegame.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.treegame.e2e.OnSharedBroker;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** Shows that the check can fail. */
class CheckerIT extends OnSharedBroker {
  /** A batch of three queries, of which the first and the last are bad. */
  private static final int BATCH = 451;

  private static final String SOURCE = "in-3@112";

  @Test
  void catchesADuplicateOnTheTopic() throws Exception {
    try (Scenario scenario = new Scenario(pipeline)) {
      scenario.startWorking("a");
      pipeline
          .producer(Map.of())
          .send(new ProducerRecord<>(pipeline.output, "k", Workload.answer(3)))
          .get();
      assertThatThrownBy(scenario::assertExactlyOnce).hasMessageContaining("duplicate result 3");
    }
  }

  @Test
  void wantsOneResultAndOneEmptyDeadLetterForAnOversizedRecord() {
    String result = "{\"error\":\"too_large\",\"source\":\"in-2@5\"}";
    List<String> oversized = List.of("2@5");
    Checker checker = newChecker();
    assertThatThrownBy(() -> checker.assertHoldsFor(0, oversized))
        .hasMessageContaining("too_large results");
    checker.result(null, result, Map.of());
    assertThatThrownBy(() -> checker.assertHoldsFor(0, oversized))
        .hasMessageContaining("empty dead letters");
    checker.deadLetter(null, Map.of());
    checker.assertHoldsFor(0, oversized);
    checker.result(null, result, Map.of());
    assertThatThrownBy(() -> checker.assertHoldsFor(0, oversized))
        .hasMessageContaining("too_large results");
  }

  @Test
  void catchesALossAWrongResultAndAChangeOfOrder() {
    Checker checker = newChecker();
    checker.result("k", Workload.answer(2), Map.of());
    checker.result("k", Workload.answer(0), Map.of());
    checker.result("k", Workload.answer(3).replace("\"n\":", "\"n\":1"), Map.of());
    assertThatThrownBy(() -> checker.assertHoldsFor(8))
        .hasMessageContainingAll(
            "lost result 1", "key out of order 0", "wrong result 3", "lost dead letter 7");
  }

  @Test
  void catchesALostRepeatedReorderedOrWrongItemOfABatch() {
    String first = rejection(0);
    String good = Workload.items(BATCH).get(1).answer();
    String last = rejection(2);
    assertThat(violationsOfBatch("2", first, good, last)).isEmpty();
    assertThat(violationsOfBatch("2", first, last)).containsExactly("lost item in");
    assertThat(violationsOfBatch("2", first, good, good, last)).containsExactly("extra item in");
    assertThat(violationsOfBatch("2", first, last, good)).containsExactly("items out of order in");
    assertThat(violationsOfBatch("2", first, good.replace("\"n\":", "\"n\":1"), last))
        .containsExactly("wrong item in");
    assertThat(violationsOfBatch("2", first, good, last.replace("#2", "#1")))
        .containsExactly("wrong source of item in");
    assertThat(violationsOfBatch("1", first, good, last))
        .containsExactly("wrong count of rejections");
  }

  @Test
  void wantsOneDeadLetterWithJustTheRejectedQueriesOfABatch() {
    String right = Workload.deadLetter(BATCH);
    String partial = "[" + Workload.items(BATCH).get(0).query() + "]";
    assertThat(violationsOfLetters(SOURCE, right)).isEmpty();
    assertThat(violationsOfLetters(SOURCE, right, right)).containsExactly("duplicate dead letter");
    assertThat(violationsOfLetters(SOURCE, Workload.query(BATCH)))
        .containsExactly("wrong dead letter");
    assertThat(violationsOfLetters(SOURCE, partial)).containsExactly("wrong dead letter");
    assertThat(violationsOfLetters(SOURCE + "#0", right))
        .containsExactly("wrong source of dead letter");
    assertThatThrownBy(() -> newChecker().assertHoldsFor(BATCH + 1))
        .hasMessageContaining(
            "lost dead letter=" + IntStream.rangeClosed(0, BATCH).filter(Workload::isBad).count());
  }

  private static Set<String> violationsOfBatch(String rejected, String... results) {
    Checker checker = newChecker();
    checker.result(
        "k", "[" + String.join(",", results) + "]", Map.of("treegame.rejected", rejected));
    return checker.kindsOfViolation();
  }

  private static Set<String> violationsOfLetters(String source, String... letters) {
    Checker checker = newChecker();
    for (String letter : letters) {
      checker.deadLetter(letter, Map.of("treegame.source", source));
    }
    return checker.kindsOfViolation();
  }

  private static String rejection(int index) {
    return "{\"id\":\"%d.%d\",\"source\":\"%s#%d\",\"error\":{\"code\":\"even_n\"}}"
        .formatted(BATCH, index, SOURCE, index);
  }

  private static Checker newChecker() {
    return new Checker(false, id -> SOURCE);
  }
}
