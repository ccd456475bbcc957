package io.treegame.stream.process;

import io.micrometer.core.instrument.Clock;
import io.treegame.config.StreamSettings;
import io.treegame.format.Format;
import io.treegame.format.PlainDecoder;
import io.treegame.format.spi.Decoder;
import java.time.Duration;
import java.util.Optional;

/** Gives each worker its {@link WireFormat}, and watches the schema registry if there is one. */
public interface WireFormats {
  /**
   * How long a replica of the schema registry may take to learn of a new schema. A rejection is
   * final, so the job rejects a record for an unknown schema id only if the id is still unknown
   * after this time.
   */
  Duration REPLICA_LAG = Duration.ofSeconds(2);

  /**
   * Returns the job's formats. They reject an unknown schema id only after {@link #REPLICA_LAG}.
   */
  static WireFormats ofJob(StreamSettings settings, Clock clock) {
    return of(settings, settings.topics().input(), settings.outputFormat(), REPLICA_LAG, clock);
  }

  /** Returns the formats with which a command reads this topic. */
  static WireFormats ofCommand(StreamSettings settings, String topic) {
    return of(settings, topic, Format.JSON, Duration.ZERO, Clock.SYSTEM);
  }

  /** Without a registry, none of its classes is loaded, and none of a format that is not used. */
  private static WireFormats of(
      StreamSettings settings, String topic, Format output, Duration replicaLag, Clock clock) {
    Decoder bare =
        settings
            .inputFormat()
            .map(Format::bare)
            .map(own -> own.queries().apply(settings.query()))
            .orElse(PlainDecoder.INSTANCE);
    if (settings.registry().isEmpty()) {
      WireFormat local = new LocalWireFormat(bare, output.encoders().apply(new byte[0]));
      return () -> local;
    }
    return new RegistryWireFormats(settings, topic, bare, output, replicaLag, clock);
  }

  /** Returns the format for one worker. Call it only when {@link #canEncode} is true. */
  WireFormat newFormat();

  /**
   * Connects to the registry, unless that is done. One thread calls this regularly.
   *
   * @throws KafkaFailure if the job cannot go on
   */
  default void check() {}

  /** Returns false until the schema id of the results is known, if they need one. */
  default boolean canEncode() {
    return true;
  }

  /** Returns why a schema that is needed cannot be looked up now. Any thread may call this. */
  default Optional<String> outage() {
    return Optional.empty();
  }

  /** Returns the outage, or that {@link #check} has had no answer yet. */
  default Optional<String> whyNotReady() {
    return outage();
  }
}
