package io.treegame.registry;

/**
 * An id leads to no schema that can be loaded. The message is written for the record's producer.
 */
public final class UnknownSchemaException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UnknownSchemaException(int id, String why) {
    super("the value is framed with schema id " + id + ", " + why, null, false, false);
  }
}
