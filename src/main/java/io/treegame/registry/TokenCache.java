package io.treegame.registry;

import io.micrometer.core.instrument.Clock;
import io.treegame.registry.TokenEndpoint.Token;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one OAuth token for all threads. A request renews it once 80% of its lifetime has passed,
 * or after the registry has refused it. If the renewal fails, the old token is used until it
 * expires.
 */
final class TokenCache implements Login {
  /** A registry that refuses every token must not make the job flood the identity provider. */
  private static final Duration PAUSE_BETWEEN_DISCARDS = Duration.ofSeconds(10);

  private final Supplier<Token> endpoint;
  private final Clock clock;
  private String authorization = "";

  // Times on the monotonic clock.
  private long renewAt;
  private long expiresAt;
  private long mayDiscardAt;

  /** Why the latest attempt to get a token failed, if it did. */
  private volatile @Nullable RegistryUnavailableException failure;

  TokenCache(Supplier<Token> endpoint, Clock clock) {
    this.endpoint = endpoint;
    this.clock = clock;
    renewAt = clock.monotonicTime();
    expiresAt = renewAt;
    mayDiscardAt = renewAt;
  }

  @Override
  public String authorization() {
    RegistryUnavailableException earlier = failure;
    synchronized (this) {
      // Threads that have waited behind a failed attempt share its outcome. If each made its own,
      // the last would wait for all their timeouts.
      if (hasCome(renewAt) && (failure == null || failure.equals(earlier))) {
        renew();
      }
      if (failure != null && hasCome(expiresAt)) {
        throw failure;
      }
      return authorization;
    }
  }

  @Override
  public synchronized boolean renewAfterRefusalOf(String refused) {
    if (!refused.equals(authorization) || hasCome(expiresAt)) {
      return true;
    }
    if (!hasCome(mayDiscardAt)) {
      return false;
    }
    renewAt = clock.monotonicTime();
    expiresAt = renewAt;
    mayDiscardAt = renewAt + PAUSE_BETWEEN_DISCARDS.toNanos();
    return true;
  }

  private void renew() {
    long askedAt = clock.monotonicTime();
    try {
      Token token = endpoint.get();
      authorization = BEARER + token.value().text();
      renewAt = askedAt + token.lifetime().toNanos() / 5 * 4;
      expiresAt = askedAt + token.lifetime().toNanos();
      failure = null;
    } catch (RegistryUnavailableException unavailable) {
      // The old token serves while it lasts. The next attempt is halfway to its end.
      long now = clock.monotonicTime();
      renewAt = now + (expiresAt - now) / 2;
      failure = unavailable;
    }
  }

  private boolean hasCome(long time) {
    return clock.monotonicTime() - time >= 0;
  }
}
