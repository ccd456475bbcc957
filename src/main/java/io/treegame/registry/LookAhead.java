package io.treegame.registry;

import io.micrometer.core.instrument.Clock;
import io.treegame.format.spi.SchemaId;
import java.util.Collection;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

/**
 * Looks up the schema ids of the records that are queued behind one that waits for its schema. An
 * id counts as unknown only some seconds after its first miss (see {@link UnknownIds}). Asking
 * early lets those seconds pass for all queued ids at once, and not for one after another.
 */
final class LookAhead {
  private final Predicate<SchemaId> isNew;
  private final LongSupplier nextTurn;
  private final Consumer<SchemaId> load;
  private final Executor threads;
  private final Clock clock;
  private final AtomicBoolean isRunning = new AtomicBoolean();

  LookAhead(
      Predicate<SchemaId> isNew,
      LongSupplier nextTurn,
      Consumer<SchemaId> load,
      Executor threads,
      Clock clock) {
    this.isNew = isNew;
    this.nextTurn = nextTurn;
    this.load = load;
    this.threads = threads;
    this.clock = clock;
  }

  /** Does nothing while earlier ids are still being looked up. */
  void start(Collection<SchemaId> ids) {
    if (ids.stream().anyMatch(isNew) && isRunning.compareAndSet(false, true)) {
      threads.execute(() -> run(ids));
    }
  }

  private void run(Collection<SchemaId> ids) {
    try {
      for (SchemaId id : ids) {
        if (isNew.test(id)) {
          TimeUnit.NANOSECONDS.sleep(nextTurn.getAsLong() - clock.monotonicTime());
          load.accept(id);
        }
      }
    } catch (RegistryUnavailableException outage) {
      // The record that needs this id will meet the failure too, and report it.
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    } finally {
      isRunning.set(false);
    }
  }
}
