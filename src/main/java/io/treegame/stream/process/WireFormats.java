package io.treegame.stream.process;

import io.micrometer.core.instrument.Clock;
import io.treegame.config.StreamSettings;
import io.treegame.format.Format;
import java.util.Optional;

/** Gives each worker its {@link WireFormat}, and watches the schema registry if there is one. */
public interface WireFormats {
  /** A job without a registry loads none of its classes, and none of Avro's. */
  static WireFormats of(StreamSettings settings, Format output, Clock clock) {
    if (settings.registry().isEmpty()) {
      return () -> WireFormat.PLAIN;
    }
    return new RegistryWireFormats(settings, settings.registry().get(), output, clock);
  }

  /** Returns the format for one worker. Call it only when {@link #canEncode} is true. */
  WireFormat newFormat();

  /**
   * Connects to the registry, or tries to end its outage. One thread calls this regularly.
   *
   * @throws KafkaFailure if the job cannot go on
   */
  default void check() {}

  /** Returns false until the schema id of the results is known, if they need one. */
  default boolean canEncode() {
    return true;
  }

  /** Returns why schemas cannot be looked up now. Any thread may call this. */
  default Optional<String> outage() {
    return Optional.empty();
  }
}
