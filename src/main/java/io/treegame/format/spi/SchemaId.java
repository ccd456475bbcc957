package io.treegame.format.spi;

import java.util.UUID;

/**
 * What a registry knows a schema by. Each kind of id is numbered apart from the others.
 *
 * @param number the id, or the first half of a GUID
 * @param rest the second half of a GUID, or else 0
 */
public record SchemaId(Kind kind, long number, long rest) {
  public enum Kind {
    /** The id of Confluent's API. */
    ID,
    GUID,
    APICURIO_GLOBAL_ID,
    APICURIO_CONTENT_ID
  }

  public static SchemaId of(int id) {
    return new SchemaId(Kind.ID, id, 0);
  }

  /** Returns whether a registry could have this id. */
  public boolean isPossible() {
    return number >= 0 || kind == Kind.GUID;
  }

  /** Returns the id as a registry's API writes it. */
  public String text() {
    return kind == Kind.GUID ? new UUID(number, rest).toString() : Long.toString(number);
  }

  @Override
  public String toString() {
    return switch (kind) {
      case ID -> "schema id " + text();
      case GUID -> "schema GUID " + text();
      case APICURIO_GLOBAL_ID -> "Apicurio's global id " + text();
      case APICURIO_CONTENT_ID -> "Apicurio's content id " + text();
    };
  }
}
