package io.treegame.dlq;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.query.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.junit.jupiter.api.Test;

class ReplayProgressTest {
  @Test
  void eachLetterIsDueOnceWhateverTheFiltersAndWhereverRunsStop() {
    for (int seed = 0; seed < 500; seed++) {
      Random random = new Random(seed);
      List<String> codes = random.ints(40, 0, 3).mapToObj(code -> "c" + code).toList();
      List<Long> replayed = new ArrayList<>();
      OffsetAndMetadata stored = null;
      for (int run = 6; run >= 0; run--) {
        String filter = run == 0 || random.nextInt(4) == 0 ? null : "c" + random.nextInt(3);
        int end = run == 0 ? codes.size() : random.nextInt(codes.size());
        ReplayProgress progress = new ReplayProgress("id", stored);
        for (long offset = progress.start(filter); offset < end; offset++) {
          String code = codes.get((int) offset);
          if ((filter == null || filter.equals(code)) && progress.isDue(offset, code)) {
            progress.settle(offset);
            if (run > 0 && random.nextInt(5) == 0) {
              progress.retryLater(offset);
            } else {
              replayed.add(offset);
            }
          }
        }
        progress.advance(filter, end);
        stored = progress.toOffset();
      }
      assertThat(replayed)
          .as("seed %d", seed)
          .containsExactlyInAnyOrderElementsOf(LongStream.range(0, 40).boxed().toList());
    }
  }

  @Test
  void readsItsStoredForm() {
    var stored = new OffsetAndMetadata(20, "id even_n=90 retry=17");
    ReplayProgress progress = new ReplayProgress("id", stored);

    assertThat(progress.start("even_n")).isEqualTo(17);
    assertThat(progress.isDue(89, "even_n")).isFalse();
    assertThat(progress.isDue(20, "malformed")).isTrue();
    assertThat(progress.toOffset()).isEqualTo(stored);
  }

  @Test
  void ignoresADeletedTopicsProgressButObeysAReset() {
    assertThat(new ReplayProgress("new", new OffsetAndMetadata(9, "old")).start(null)).isZero();
    assertThat(new ReplayProgress("new", new OffsetAndMetadata(9)).start(null)).isEqualTo(9);
  }

  @Test
  void alwaysFitsTheBrokersDefaultLimit() {
    ReplayProgress progress = new ReplayProgress("x".repeat(22), null);
    for (ErrorCode code : ErrorCode.values()) {
      progress.advance(code.label(), Long.MAX_VALUE);
    }
    for (int i = 0; i < 1000; i++) {
      assertThat(progress.retryLater(Long.MAX_VALUE - i)).isEqualTo(i < ReplayProgress.MAX_RETRIES);
    }

    assertThat(progress.toOffset().metadata()).hasSizeLessThan(4096);
  }
}
