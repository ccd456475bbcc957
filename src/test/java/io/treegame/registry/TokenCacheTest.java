package io.treegame.registry;

import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.MockClock;
import io.treegame.config.Secret;
import io.treegame.registry.TokenEndpoint.Token;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenCacheTest {
  private final MockClock clock = new MockClock();
  private final AtomicInteger attempts = new AtomicInteger();
  private final TokenCache cache = new TokenCache(this::fetch, clock);
  private volatile CompletableFuture<Boolean> isUp = CompletableFuture.completedFuture(true);

  @Test
  void aTokenIsRenewedBeforeItExpires() {
    assertThat(after(0)).isEqualTo("Bearer 1");
    assertThat(after(79)).isEqualTo("Bearer 1");
    assertThat(after(1)).isEqualTo("Bearer 2");
  }

  @Test
  void whileTheEndpointIsDownTheOldTokenServesUntilItExpires() {
    after(0);
    isUp = CompletableFuture.completedFuture(false);
    assertThat(List.of(after(80), after(9), after(1))).containsOnly("Bearer 1");
    assertThat(attempts).hasValue(3);
    assertThatThrownBy(() -> after(10)).hasMessage("down");
    isUp = CompletableFuture.completedFuture(true);
    assertThat(after(0)).isEqualTo("Bearer 5");
  }

  @Test
  void refusalsReplaceATokenAtMostOnceInTenSeconds() {
    assertThat(cache.renewAfterRefusalOf(after(0))).isTrue();
    assertThat(after(0)).isEqualTo("Bearer 2");
    assertThat(cache.renewAfterRefusalOf("Bearer 1")).as("a thread with the old token").isTrue();
    assertThat(cache.renewAfterRefusalOf(after(9))).isFalse();
    assertThat(cache.renewAfterRefusalOf(after(1))).isTrue();
    assertThat(after(0)).isEqualTo("Bearer 3");
  }

  @ParameterizedTest
  @CsvSource({"true, Bearer 1", "false, down"})
  void threadsShareOneAttemptAndItsOutcome(boolean works, String expected) {
    isUp = new CompletableFuture<>();
    List<String> outcomes = new CopyOnWriteArrayList<>();
    List<Thread> threads =
        Stream.generate(() -> new Thread(() -> outcomes.add(outcome()))).limit(4).toList();
    threads.forEach(Thread::start);
    await()
        .until(
            () ->
                threads.stream().filter(it -> it.getState() == Thread.State.BLOCKED).count() == 3
                    && attempts.get() == 1);
    isUp.complete(works);
    await().until(() -> outcomes.size() == 4);
    assertThat(outcomes).containsOnly(expected);
    assertThat(attempts).hasValue(1);
  }

  private String outcome() {
    try {
      return cache.authorization();
    } catch (RegistryUnavailableException failure) {
      return failure.getMessage();
    }
  }

  private String after(int seconds) {
    clock.addSeconds(seconds);
    return cache.authorization();
  }

  private Token fetch() {
    int attempt = attempts.incrementAndGet();
    if (!isUp.join()) {
      throw new RegistryUnavailableException("down", false);
    }
    return new Token(new Secret(String.valueOf(attempt)), Duration.ofSeconds(100));
  }
}
