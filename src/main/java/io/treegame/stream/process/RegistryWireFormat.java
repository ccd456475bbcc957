package io.treegame.stream.process;

import io.treegame.query.outcome.ResultEncoder;
import io.treegame.query.parsed.InvalidQueryException;
import io.treegame.query.parsed.RegistryFrame;
import io.treegame.query.parsed.Transcoded;
import io.treegame.registry.RegistryUnavailableException;
import io.treegame.registry.SchemaRegistry;
import io.treegame.registry.UnknownSchemaException;
import org.jspecify.annotations.Nullable;

/** Reads a framed value, which starts with a zero byte and a schema id, as its schema says. */
final class RegistryWireFormat implements WireFormat {
  /** {@link WireFormat#transcode} for the values of one schema. The workers share it. */
  interface ValueReader {
    @Nullable Transcoded transcode(byte[] bytes, int from, int to, int maxJsonBytes);
  }

  private final SchemaRegistry<ValueReader> registry;
  private final ResultEncoder encoder;

  RegistryWireFormat(SchemaRegistry<ValueReader> registry, ResultEncoder encoder) {
    this.registry = registry;
    this.encoder = encoder;
  }

  @Override
  public @Nullable Transcoded transcode(byte[] bytes, int from, int to, int maxJsonBytes) {
    if (to - from < RegistryFrame.BYTES || bytes[from] != 0) {
      return null;
    }
    try {
      int id = RegistryFrame.schemaId(bytes, from);
      return registry.lookUp(id).transcode(bytes, from, to, maxJsonBytes);
    } catch (UnknownSchemaException unknown) {
      // Framed JSON is answered without a registry, so having one must not get it rejected.
      if (startsJsonObject(bytes, from + RegistryFrame.BYTES, to)) {
        return null;
      }
      throw InvalidQueryException.malformed(String.valueOf(unknown.getMessage()));
    } catch (RegistryUnavailableException outage) {
      throw new SchemaUnavailableException();
    }
  }

  @Override
  public ResultEncoder encoder() {
    return encoder;
  }

  private static boolean startsJsonObject(byte[] bytes, int from, int to) {
    while (from < to && Character.isWhitespace(bytes[from])) {
      from++;
    }
    return from < to && bytes[from] == '{';
  }
}
