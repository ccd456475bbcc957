package io.treegame.dlq;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.query.ErrorCode;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.junit.jupiter.api.Test;

class ReplayProgressTest {
  private static final List<String> CODES = List.of("even_n", "malformed", "n_mismatch");

  @Test
  void itNeverCallsALetterDoneThatIsNotAndIsExactWhileFewAreLeft() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      List<String> codes = random.ints(400, 0, 3).mapToObj(CODES::get).toList();
      BitSet done = new BitSet();
      OffsetAndMetadata stored = null;
      for (int run = 0; run < 6; run++) {
        int end = run == 5 ? codes.size() : random.nextInt(codes.size());
        double share = random.nextDouble();
        ReplayProgress progress = new ReplayProgress("id", stored);
        for (int offset = 0; offset < end; offset++) {
          done.set(offset, done.get(offset) || random.nextDouble() < share);
          progress.pass(offset, codes.get(offset), done.get(offset));
        }
        stored = progress.toOffset();
        BitSet said = doneIn(stored, codes);
        if (end == codes.size() && codes.size() - done.cardinality() < 30) {
          assertThat(said).as("seed %d", seed).isEqualTo(done);
        }
        said.andNot(done);
        assertThat(said.isEmpty()).as("seed %d", seed).isTrue();
      }
    }
  }

  @Test
  void aReplayOfOneCodeIsExactHoweverManyAreLeft() {
    List<String> codes = IntStream.range(0, 3000).mapToObj(i -> CODES.get(i % 3)).toList();
    ReplayProgress progress = new ReplayProgress("id", null);
    for (int offset = 0; offset < codes.size(); offset++) {
      progress.pass(offset, codes.get(offset), offset % 3 == 1);
    }
    assertThat(doneIn(progress.toOffset(), codes).stream())
        .hasSize(1000)
        .allMatch(it -> it % 3 == 1);
  }

  @Test
  void readsItsStoredForm() {
    var stored = new OffsetAndMetadata(20, "id even_n=90 retry=17");
    ReplayProgress progress = new ReplayProgress("id", stored);

    assertThat(progress.isDone(17, "even_n")).isFalse();
    assertThat(progress.isDone(89, "even_n")).isTrue();
    assertThat(progress.isDone(19, "malformed")).isTrue();
    assertThat(progress.isDone(20, "malformed")).isFalse();
    assertThat(progress.toOffset()).isEqualTo(stored);
  }

  @Test
  void ignoresADeletedTopicsProgressButObeysAReset() {
    assertThat(new ReplayProgress("new", new OffsetAndMetadata(9, "old")).isDone(0, "")).isFalse();
    assertThat(new ReplayProgress("new", new OffsetAndMetadata(9)).isDone(8, "")).isTrue();
  }

  @Test
  void alwaysFitsTheBrokersDefaultLimit() {
    ReplayProgress progress = new ReplayProgress("x".repeat(22), null);
    long offset = 999_999_999_999_990_000L;
    for (int i = 0; i < 1000; i++) {
      progress.pass(offset++, "", false);
      progress.pass(offset++, "made_up_" + i, true);
    }
    for (ErrorCode code : ErrorCode.values()) {
      progress.pass(offset++, code.label(), true);
    }

    assertThat(progress.toOffset().metadata()).contains("even_n=").hasSizeLessThan(4096);
  }

  private static BitSet doneIn(OffsetAndMetadata stored, List<String> codes) {
    ReplayProgress progress = new ReplayProgress("id", stored);
    BitSet done = new BitSet();
    for (int offset = 0; offset < codes.size(); offset++) {
      done.set(offset, progress.isDone(offset, codes.get(offset)));
    }
    return done;
  }
}
