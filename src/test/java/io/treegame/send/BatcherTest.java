package io.treegame.send;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.Board;
import io.treegame.batch.read.FoundQuery;
import io.treegame.format.Answers;
import io.treegame.format.ExtractedQuery;
import io.treegame.format.json.JsonEncoder;
import io.treegame.output.ByteBuilder;
import io.treegame.query.Outcome;
import io.treegame.query.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BatcherTest {
  private final List<OutgoingRecord> sent = new ArrayList<>();
  private int line;

  @Test
  void packsJsonAsItIsAndTextAsAString() {
    Batcher batcher = new Batcher(2, 1000, "in", sent::add);
    add(batcher, "{\"x\":1}", "[1]\n1 1 id=\"a\"", "{\"x\":3}");
    batcher.flush();
    batcher.flush();
    assertThat(values())
        .containsExactly("[{\"x\":1},\"[1]\\u000a1 1 id=\\\"a\\\"\"]", "[{\"x\":3}]");
    assertThat(sent).extracting(OutgoingRecord::line).containsExactly(1L, 3L);
    assertThat(sent).extracting(OutgoingRecord::key).containsOnlyNulls();
  }

  @Test
  void cutsAtTheSizeLimitAndLeavesAnOversizedQueryAlone() {
    Batcher batcher = new Batcher(100, "[{1},{2}]".length(), "in", sent::add);
    add(batcher, "{1}", "{2}", "{3}", "{4444444444}", "{5}");
    batcher.flush();
    assertThat(values()).containsExactly("[{1},{2}]", "[{3}]", "[{4444444444}]", "[{5}]");
  }

  @Test
  void sendsOnlyABatchThatHasWaitedForAWholeInterval() {
    Batcher batcher = new Batcher(2, 1000, "in", sent::add);
    add(batcher, "{1}");
    batcher.flushIfStale();
    add(batcher, "{2}", "{3}");
    batcher.flushIfStale();
    assertThat(values()).containsExactly("[{1},{2}]");
    batcher.flushIfStale();
    assertThat(values()).containsExactly("[{1},{2}]", "[{3}]");
  }

  static List<String> queries() {
    String root = Board.random(1999, new Random(1)).root();
    return List.of("[1] 1 1", "[1,null,null,2,3] 3 1", root + " x=1 scores=true");
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("queries")
  void theResultsOfAFullBatchFitKafkasDefaultLimit(String query) {
    Batcher batcher = new Batcher(Integer.MAX_VALUE, Long.MAX_VALUE, "in", sent::add);
    while (sent.isEmpty()) {
      add(batcher, query);
    }
    Outcome outcome = Answers.outcome(query);
    Source source = Source.partition("in", 10).batchAt(1_000_000_000);
    ByteBuilder results = new ByteBuilder();
    for (int i = 0; i < sent.get(0).queries(); i++) {
      JsonEncoder.PLAIN.write(outcome, source, i, results.add(','));
    }
    assertThat(sent.get(0).value().length).isLessThanOrEqualTo(Batcher.MAX_BYTES);
    assertThat(results.length()).isBetween(200_000, 1_000_000);
  }

  private void add(Batcher batcher, String... queries) {
    for (String query : queries) {
      byte[] bytes = query.getBytes(UTF_8);
      batcher.add(
          new FoundQuery(Source.file("f"), ++line, bytes, null),
          new ExtractedQuery(null, bytes, query.startsWith("{"), List.of()));
    }
  }

  private List<String> values() {
    return sent.stream().map(record -> new String(record.value(), UTF_8)).toList();
  }
}
