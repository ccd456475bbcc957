package io.treegame.registry;

import io.micrometer.core.instrument.Clock;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The registry as all the workers of a process share it.
 *
 * <p>A request that gets no usable answer starts an outage. During it, a lookup that the cache
 * cannot serve fails at once, so that no worker spends its time on a silent registry. It is {@link
 * #check} that repeats the request, and ends the outage.
 *
 * @param <T> what the workers need of a schema, which is made once and then cached
 */
public final class SchemaRegistry<T> {
  private static final Logger LOG = LoggerFactory.getLogger(SchemaRegistry.class);

  private record Outage(RegistryUnavailableException cause, Runnable retry) {}

  private final RegistryClient client;
  private final Optional<ResultSchema> resultSchema;
  private final Function<WriterSchema, T> compiler;
  private final SchemaCache<T> cache = new SchemaCache<>();
  private final UnknownIds unknownIds;
  private volatile @Nullable Outage outage;
  private volatile OptionalInt resultId = OptionalInt.empty();
  private boolean hasBeenChecked;

  public SchemaRegistry(
      RegistryClient client,
      Optional<ResultSchema> resultSchema,
      Function<WriterSchema, T> compiler,
      Clock clock) {
    this.client = client;
    this.resultSchema = resultSchema;
    this.compiler = compiler;
    unknownIds = new UnknownIds(clock);
  }

  /**
   * Makes the first contact, or tries to end an outage. One thread calls this regularly, and for
   * the first time before any lookup.
   *
   * @throws KafkaFailure if the registry refuses the credentials or the result schema
   */
  public void check() {
    Outage current = outage;
    if (!hasBeenChecked) {
      hasBeenChecked = true;
      attempt(this::connect);
    } else if (current != null) {
      attempt(current.retry());
    }
  }

  /** Returns the cause of the outage, if there is one. */
  public Optional<String> outage() {
    return Optional.ofNullable(outage).map(current -> current.cause().getMessage());
  }

  /** Returns the id of the result schema, once the registry has told it. */
  public OptionalInt resultId() {
    return resultId;
  }

  /**
   * Returns what was made from the schema with this id.
   *
   * @throws UnknownSchemaException if there is no such schema
   * @throws RegistryUnavailableException if that cannot be told now
   * @throws KafkaFailure if the registry refuses the credentials
   */
  public T lookUp(int id) {
    while (true) {
      T cached = cache.get(id);
      if (cached != null) {
        return cached;
      }
      Outage current = outage;
      if (current != null) {
        throw current.cause();
      }
      unknownIds.requireWorthAsking(id);
      loadUnlessAnotherWorkerDid(id);
    }
  }

  private synchronized void loadUnlessAnotherWorkerDid(int id) {
    if (outage == null && cache.get(id) == null) {
      unknownIds.requireWorthAsking(id);
      attempt(() -> load(id));
    }
  }

  private void load(int id) {
    try {
      WriterSchema schema = client.fetch(id);
      cache.add(id, compiler.apply(schema), schema.characters());
      unknownIds.onKnown(id);
    } catch (UnknownSchemaException unknown) {
      unknownIds.onMiss(id, unknown);
    }
  }

  private void connect() {
    if (resultSchema.isPresent()) {
      int id = client.findOrRegister(resultSchema.get());
      LOG.info("results have schema id {}, under the subject {}", id, resultSchema.get().subject());
      unknownIds.onKnown(id);
      resultId = OptionalInt.of(id);
    } else {
      client.probe();
    }
  }

  private synchronized void attempt(Runnable request) {
    try {
      request.run();
      if (outage != null) {
        LOG.info("the schema registry answers now");
        outage = null;
      }
    } catch (RegistryUnavailableException cause) {
      if (outage == null) {
        LOG.warn("waiting: {}", cause.getMessage());
      }
      outage = new Outage(cause, request);
    }
  }
}
