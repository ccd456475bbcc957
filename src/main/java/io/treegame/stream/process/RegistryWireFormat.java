package io.treegame.stream.process;

import io.treegame.format.PlainDecoder;
import io.treegame.format.spi.Decoder;
import io.treegame.format.spi.Encoder;
import io.treegame.format.spi.RegistryFrame;
import io.treegame.output.Slice;
import io.treegame.query.InvalidQueryException;
import io.treegame.registry.RegistryUnavailableException;
import io.treegame.registry.SchemaRegistry;
import io.treegame.registry.UnknownSchemaException;

/** Reads a framed value, which starts with a zero byte and a schema id, as its schema says. */
record RegistryWireFormat(SchemaRegistry<Decoder> registry, Encoder encoder) implements WireFormat {
  @Override
  public Decoder decoderFor(Slice value) {
    try {
      return RegistryFrame.starts(value)
          ? registry.lookUp(RegistryFrame.schemaId(value))
          : PlainDecoder.INSTANCE;
    } catch (UnknownSchemaException unknown) {
      // Framed JSON is answered without a registry, so having one must not get it rejected.
      return RegistryFrame.holdsJson(value)
          ? PlainDecoder.INSTANCE
          : failingWith(InvalidQueryException.malformed(String.valueOf(unknown.getMessage())));
    } catch (RegistryUnavailableException outage) {
      throw new SchemaUnavailableException();
    }
  }

  /** Leaves a failure to the engine, which turns it into the result of each such record. */
  static Decoder failingWith(RuntimeException failure) {
    return value -> {
      throw failure;
    };
  }
}
