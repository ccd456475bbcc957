package io.treegame.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.MockClock;
import io.treegame.format.spi.SchemaId;
import io.treegame.kafka.KafkaFailure;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When the registry is asked, and what its failures hold up. Calls run on the test's thread. */
class SchemaRegistryTest {
  private static final Duration LAG = Duration.ofSeconds(2);

  @AutoClose private final MockRegistry server = new MockRegistry();
  private final MockClock clock = new MockClock();
  private SchemaRegistry<String> registry = registryOn(Runnable::run);
  private long writtenBy = clock.monotonicTime();

  SchemaRegistryTest() throws IOException {}

  @Test
  void aSchemaIsFetchedOnceAndServedDuringAnOutage() {
    server.add(7, "AVRO", "text");
    assertFound(7);
    server.failWith(503, "down");
    assertThat(lookUp(8)).isFalse();
    assertFound(7);
    assertThat(server.requests).hasSize(2);
  }

  @Test
  void aFailingIdIsAskedForOnceASecondAndHoldsUpNoOther() {
    server.reply("GET /schemas/ids/6", 500, Map.of());
    server.add(7, "AVRO", "text");
    assertThat(secondsOfWaiting(6, 100)).isEqualTo(100);
    assertThat(server.requests).hasSize(100);
    assertFound(7);
    assertThat(registry.outage()).get().asString().contains(server.url(), "500", "schema id 6");
    server.add(6, "AVRO", "text");
    assertFound(6);
    assertThat(registry.outage()).isEmpty();
  }

  @Test
  void aFailureThatNobodyWaitsForIsNoOutage() {
    server.failWith(500, "broken");
    lookUp(6);
    assertThat(registry.outage()).isPresent();
    clock.addSeconds(31);
    assertThat(registry.outage()).isEmpty();
  }

  @Test
  void anOutageEndsWhenALookAheadFindsTheSchema() {
    server.failWith(503, "down");
    lookUp(7);
    server.recover();
    server.add(7, "AVRO", "text");
    registry.lookAhead(Stream.of(7).map(SchemaId::of).toList());
    assertThat(registry.outage()).isEmpty();
  }

  @Test
  void aSlowCallIsSharedAndHoldsUpNoOther() {
    List<Runnable> running = new ArrayList<>();
    registry = registryOn(running::add);
    server.add(7, "AVRO", "text");
    assertThat(List.of(lookUp(6), lookUp(6), lookUp(7))).containsOnly(false);
    assertThat(running).hasSize(2).last().satisfies(Runnable::run);
    assertFound(7);
  }

  @Test
  void aMissJustAfterTheRecordWasWrittenRejectsNothing() {
    assertThat(secondsOfWaiting(7, 2)).isEqualTo(2);
    server.add(7, "AVRO", "text");
    assertFound(7);
  }

  @Test
  void aBriefMissRejectsNothingHoweverOldTheRecordIs() {
    clock.addSeconds(3600);
    assertThat(secondsOfWaiting(7, 2)).isEqualTo(2);
    server.add(7, "AVRO", "text");
    assertFound(7);
  }

  @Test
  void aConfirmedMissCountsForEarlierRecordsButNotForLaterOnes() {
    assertThat(secondsOfWaiting(7, 10)).isEqualTo(2);
    server.add(7, "AVRO", "text");
    clock.addSeconds(3600);
    assertThat(registry.whyUnknown(SchemaId.of(7), writtenBy))
        .contains("schema id 7", "does not know");

    writtenBy = clock.monotonicTime();
    assertThat(registry.whyUnknown(SchemaId.of(7), writtenBy)).isNull();
    secondsOfWaiting(7, 10);
    assertFound(7);
  }

  @Test
  void aFloodOfUnknownIdsIsSlowedDownAndNoneIsRejectedUnasked() {
    registry.lookAhead(Stream.of(1000, 1001, 1002, 1003, -1).map(SchemaId::of).toList());
    assertThat(server.requests).filteredOn(request -> request.contains("?")).hasSize(4);
    clock.addSeconds(2);
    long startedAt = clock.monotonicTime();
    for (int id = 1000; id < 1004; id++) {
      while (!lookUp(id)) {
        clock.add(Duration.ofMillis(10));
      }
    }
    assertThat(Duration.ofNanos(clock.monotonicTime() - startedAt)).hasMillis(3 * 50);
    server.add(5_000_000, "AVRO", "text");
    assertThat(secondsOfWaiting(5_000_000, 10)).isOne();
    assertFound(5_000_000);
  }

  @Test
  void anErrorInACallEndsTheJob() {
    server.add(7, "AVRO", "text");
    Function<WriterSchema, String> broken =
        schema -> {
          throw new NoClassDefFoundError("avro");
        };
    registry =
        new SchemaRegistry<>(
            server.client(), "in", Optional.empty(), broken, LAG, Runnable::run, clock);
    assertThatThrownBy(() -> lookUp(7))
        .isInstanceOf(KafkaFailure.class)
        .hasMessageContaining("avro");
  }

  @Test
  void aNegativeIdNeedsNoLookup() {
    assertThat(registry.whyUnknown(SchemaId.of(-1), writtenBy)).contains("negative");
  }

  @Test
  void aForbiddenIdIsUnknownIfTheLoginWorks() {
    server.forbidTheUnknown();
    registry.check();
    assertThat(registry.isConnected()).isTrue();
    assertThat(secondsOfWaiting(7, 10)).isEqualTo(2);
    assertThat(registry.whyUnknown(SchemaId.of(7), writtenBy))
        .contains("does not let the job read");
  }

  @ParameterizedTest
  @ValueSource(ints = {401, 403})
  void aLoginThatNeverWorksSoonEndsTheJob(int status) {
    server.failWith(status, "no");
    assertThat(secondsOfWaiting(7, 6)).isEqualTo(6);
    assertThatThrownBy(() -> lookUp(7))
        .isInstanceOf(KafkaFailure.class)
        .hasMessageContainingAll("HTTP " + status, "check the credentials");
    assertThatThrownBy(registry::check).isInstanceOf(KafkaFailure.class);
  }

  @ParameterizedTest
  @ValueSource(ints = {401, 403})
  void aLoginThatHasWorkedMayBeRefusedForAMinute(int status) {
    registry.check();
    server.add(7, "AVRO", "text");
    server.failWith(status, "no");
    assertThat(secondsOfWaiting(7, 60)).isEqualTo(60);
    server.recover();
    assertFound(7);

    server.failWith(status, "no");
    assertThatThrownBy(() -> secondsOfWaiting(8, 62)).isInstanceOf(KafkaFailure.class);
  }

  @Test
  void aRefusalForOneIdNeitherRejectsNorEndsTheJob() {
    server.reply("GET /schemas/ids/7", 401, Map.of());
    assertThat(secondsOfWaiting(7, 70)).isEqualTo(70);
    assertThat(registry.outage()).get().asString().contains("takes the login");
  }

  /** Comes back for the id twice a second, until the lookup has ended or the time is up. */
  private int secondsOfWaiting(int id, int limit) {
    int seconds = 0;
    while (seconds < limit && !lookUp(id) && !lookUp(id)) {
      clock.addSeconds(1);
      seconds++;
    }
    return seconds;
  }

  private boolean lookUp(int id) {
    return registry.lookUp(SchemaId.of(id), writtenBy, Duration.ZERO);
  }

  private void assertFound(int id) {
    assertThat(lookUp(id)).isTrue();
    assertThat(registry.cached(SchemaId.of(id))).isEqualTo("text");
  }

  private SchemaRegistry<String> registryOn(Executor threads) {
    return new SchemaRegistry<>(
        server.client(), "in", Optional.empty(), WriterSchema::text, LAG, threads, clock);
  }
}
