package io.treegame.registry;

import io.micrometer.core.instrument.Clock;
import io.treegame.format.spi.SchemaId;
import io.treegame.registry.BackgroundCalls.Need;
import java.time.Duration;
import java.util.Collection;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The schemas of one topic's values, as all the workers of a process share them.
 *
 * <p>A parameter {@code writtenBy} is a time on the monotonic clock at which the record that names
 * the id was already on the topic. {@link UnknownIds} says why it matters.
 *
 * @param <T> what the workers need of a schema, which is made once and then cached
 */
public final class SchemaRegistry<T> {
  private static final Logger LOG = LoggerFactory.getLogger(SchemaRegistry.class);

  /** Lets a job with a healthy registry start without waiting for its next check. */
  private static final Duration CONTACT_PATIENCE = Duration.ofSeconds(1);

  private final RegistryClient client;
  private final String subject;
  private final Optional<ResultSchema> resultSchema;
  private final Function<WriterSchema, T> compiler;
  private final Clock clock;
  private final BackgroundCalls calls;
  private final SchemaCache<T> cache = new SchemaCache<>();
  private final UnknownIds unknownIds;
  private final LookAhead lookAhead;
  private volatile OptionalInt resultId = OptionalInt.empty();
  private volatile boolean isConnected;

  /**
   * Creates the shared view of the registry. It sends no request yet.
   *
   * @param replicaLag how long a replica of the registry may take to learn of a new schema. At
   *     zero, the first miss rejects a record.
   */
  public SchemaRegistry(
      RegistryClient client,
      String topic,
      Optional<ResultSchema> resultSchema,
      Function<WriterSchema, T> compiler,
      Duration replicaLag,
      Executor threads,
      Clock clock) {
    this.client = client;
    subject = RegistryClient.subjectOf(topic);
    this.resultSchema = resultSchema;
    this.compiler = compiler;
    this.clock = clock;
    calls = new BackgroundCalls(threads, clock);
    unknownIds = new UnknownIds(replicaLag, clock);
    lookAhead =
        new LookAhead(
            id -> id.isPossible() && cached(id) == null && !hasMissed(id),
            unknownIds::nextTurn,
            this::load,
            threads,
            clock);
  }

  /**
   * Makes the first contact, or tries it again. A job calls this regularly.
   *
   * @throws KafkaFailure if the registry refuses the login for good, or the result schema
   */
  public void check() {
    var contact = new Need("the start", () -> isConnected, clock::monotonicTime, this::connect);
    calls.await(contact, CONTACT_PATIENCE);
  }

  /** Returns whether {@link #check} has had its answer. */
  public boolean isConnected() {
    return isConnected;
  }

  /** Returns why something that is needed from the registry cannot be had now, if so. */
  public Optional<String> outage() {
    return calls.failure();
  }

  /** Returns the id of the result schema, once the registry has told it. */
  public OptionalInt resultId() {
    return resultId;
  }

  /** Returns what was made from the schema with this id, if it has been looked up and found. */
  public @Nullable T cached(SchemaId id) {
    return cache.get(id);
  }

  /** Returns whether the latest lookup of this id found nothing. That rejects no record yet. */
  public boolean hasMissed(SchemaId id) {
    return unknownIds.hasMissed(id);
  }

  /** Returns why a record with this id has no schema, or null unless that is sure. */
  public @Nullable String whyUnknown(SchemaId id, long writtenBy) {
    return !id.isPossible()
        ? UnknownSchemaException.message(id, "but no schema registry has negative ids")
        : unknownIds.confirmedReason(id, writtenBy);
  }

  /**
   * Looks the id up, and returns whether {@link #cached} or {@link #whyUnknown} has an answer
   * within the time. If not, call this again regularly.
   *
   * @throws KafkaFailure as {@link #check} does
   */
  public boolean lookUp(SchemaId id, long writtenBy, Duration patience) {
    return calls.await(
        new Need(
            id.toString(),
            () -> cached(id) != null || whyUnknown(id, writtenBy) != null,
            () -> unknownIds.nextLookupAt(id, writtenBy),
            () -> load(id)),
        patience);
  }

  /** Starts to look up ids that {@link #lookUp} will soon be called for. */
  public void lookAhead(Collection<SchemaId> ids) {
    lookAhead.start(ids);
  }

  private void load(SchemaId id) {
    long askedAt = clock.monotonicTime();
    try {
      WriterSchema schema = client.fetch(id, subject);
      cache.add(id, compiler.apply(schema), schema.characters());
      unknownIds.onFound(id);
    } catch (UnknownSchemaException unknown) {
      unknownIds.onMiss(id, askedAt, String.valueOf(unknown.getMessage()));
    }
  }

  private void connect() {
    if (resultSchema.isPresent()) {
      int id = client.findOrRegister(resultSchema.get());
      LOG.info("results have schema id {}, under the subject {}", id, resultSchema.get().subject());
      resultId = OptionalInt.of(id);
    } else {
      client.probe();
    }
    isConnected = true;
  }
}
