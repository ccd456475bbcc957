package io.treegame.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.config.Settings;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FetchSizeTest {
  @ParameterizedTest
  @CsvSource({
    "256, 1, 1, 16",
    "256, 2, 1, 8",
    "256, 1, 4, 4",
    "256, 4, 6, 2",
    "8192, 1, 1, 16",
    "8192, 4, 2, 8"
  })
  void fetchesShareAnEighthOfTheHeap(long heapMb, int workers, int brokers, int fetchMb) {
    assertThat(FetchSize.bytes(heapMb << 20, workers, brokers)).isEqualTo(fetchMb << 20);
  }

  @Test
  void aUsersOwnSizeWins() {
    var kafka = KafkaSettings.from(new Settings(Map.of("kafka.consumer.fetch.max.bytes", "7")));
    assertThat(kafka.workerConsumer("g", "c", 0, 99)).containsEntry("fetch.max.bytes", "7");
  }
}
