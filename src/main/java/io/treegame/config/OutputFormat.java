package io.treegame.config;

import java.util.Locale;

/** How results are encoded. All but JSON start with the id of a schema in the registry. */
public enum OutputFormat {
  JSON,
  JSON_SCHEMA,
  AVRO;

  /** Returns the name as the setting spells it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
