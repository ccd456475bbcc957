package io.treegame.check;

import io.treegame.config.RegistrySettings;
import io.treegame.config.StreamSettings;
import io.treegame.kafka.KafkaFailure;
import io.treegame.registry.RegistryClient;
import io.treegame.registry.RegistryUnavailableException;
import io.treegame.registry.ResultSchema;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;

/** Tries what the job needs from the schema registry, and registers nothing. */
final class RegistryChecks {
  /** A silent registry must leave time for the other checks. */
  private static final Duration MAX_TIMEOUT = Duration.ofSeconds(10);

  private final RegistryClient client;
  private final RegistrySettings registry;
  private final Optional<ResultSchema> resultSchema;

  RegistryChecks(StreamSettings settings, RegistrySettings registry) {
    client = new RegistryClient(registry.within(MAX_TIMEOUT));
    this.registry = registry;
    resultSchema = ResultSchema.of(settings.outputFormat(), settings.topics().output());
  }

  void addTo(Report report) {
    if (add(report, "schema registry", this::connection)) {
      resultSchema.ifPresent(schema -> add(report, "output schema", () -> outputSchema(schema)));
    }
  }

  private Finding connection() {
    client.probe();
    String login = registry.loginKeys().map(keys -> ", with the login in " + keys).orElse("");
    return Finding.ok("answers at " + registry.url() + login);
  }

  private Finding outputSchema(ResultSchema schema) {
    OptionalInt id = client.find(schema);
    if (id.isPresent()) {
      return Finding.ok("has id " + id.getAsInt() + " under the subject " + schema.subject());
    }
    client.requireCompatible(schema);
    return Finding.note(
        "is not under the subject "
            + schema.subject()
            + " yet; stream will register it, for which it needs the right to write there");
  }

  private static boolean add(Report report, String subject, Supplier<Finding> check) {
    return report.add(
        subject,
        () -> {
          try {
            return check.get();
          } catch (KafkaFailure | RegistryUnavailableException failure) {
            return Finding.failure(String.valueOf(failure.getMessage()));
          }
        });
  }
}
