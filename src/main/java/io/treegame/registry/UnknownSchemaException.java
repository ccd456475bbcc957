package io.treegame.registry;

import io.treegame.format.spi.SchemaId;

/**
 * An id leads to no schema that can be loaded. The message is written for the record's producer.
 */
final class UnknownSchemaException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UnknownSchemaException(SchemaId id, String why) {
    super(message(id, why), null, false, false);
  }

  static String message(SchemaId id, String why) {
    return "the value has " + id + ", " + why;
  }
}
