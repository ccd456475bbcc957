package io.treegame.registry;

import java.util.List;

/**
 * The schema that a producer wrote a value with.
 *
 * @param type the registry's name for its language: AVRO, JSON or PROTOBUF
 * @param references the schemas that it refers to, each after those that it needs
 */
public record WriterSchema(String type, String text, List<String> references) {
  public static final String AVRO = "AVRO";

  long characters() {
    return text.length() + references.stream().mapToLong(String::length).sum();
  }
}
