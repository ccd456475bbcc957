package io.treegame.stream.process;

import io.micrometer.core.instrument.Clock;
import io.treegame.config.StreamSettings;
import io.treegame.format.Format;
import io.treegame.format.spi.Decoder;
import io.treegame.format.spi.RegistryFrame;
import io.treegame.output.UserText;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.QuerySettings;
import io.treegame.registry.RegistryClient;
import io.treegame.registry.ResultSchema;
import io.treegame.registry.SchemaRegistry;
import io.treegame.registry.WriterSchema;
import java.time.Duration;
import java.util.Optional;

/** The formats of a job that has a schema registry. */
final class RegistryWireFormats implements WireFormats {
  private final QuerySettings query;
  private final Decoder bare;
  private final Format output;
  private final SchemaRegistry<Decoder> registry;

  RegistryWireFormats(
      StreamSettings settings,
      String topic,
      Decoder bare,
      Format output,
      Duration replicaLag,
      Clock clock) {
    query = settings.query();
    this.bare = bare;
    this.output = output;
    registry =
        new SchemaRegistry<>(
            new RegistryClient(settings.registry().orElseThrow()),
            topic,
            ResultSchema.of(output, settings.topics().output()),
            this::decoderFor,
            replicaLag,
            RegistryWireFormats::startThread,
            clock);
  }

  @Override
  public WireFormat newFormat() {
    byte[] frame =
        output.resultSchema() != null
            ? RegistryFrame.of(registry.resultId().orElseThrow())
            : new byte[0];
    return new RegistryWireFormat(registry, bare, output.encoders().apply(frame));
  }

  @Override
  public void check() {
    registry.check();
  }

  @Override
  public boolean canEncode() {
    return output.resultSchema() == null || registry.resultId().isPresent();
  }

  @Override
  public Optional<String> outage() {
    return registry.outage();
  }

  @Override
  public Optional<String> whyNotReady() {
    return registry.isConnected()
        ? outage()
        : outage().or(() -> Optional.of("connecting to the schema registry"));
  }

  /** Calls are rare: a partition waits for one at a time, and what is found is cached. */
  private static void startThread(Runnable call) {
    Thread thread = new Thread(call, "registry");
    thread.setDaemon(true);
    thread.start();
  }

  private Decoder decoderFor(WriterSchema schema) {
    try {
      return Format.ALL.stream()
          .filter(format -> format.schemaType().equals(schema.type()))
          .findFirst()
          .orElseThrow(() -> notRead(schema.type()))
          .decoders()
          .forSchema(schema.text(), schema.references(), query);
    } catch (RuntimeException unusable) {
      return Decoder.failingWith(unusable);
    }
  }

  private static InvalidQueryException notRead(String type) {
    return InvalidQueryException.malformed(
        "the value's schema is "
            + UserText.excerpt(type)
            + ", which treegame does not read; send the query as Avro, Protobuf or JSON");
  }
}
