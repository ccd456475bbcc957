package io.treegame.format;

/**
 * Recognises Kafka Connect's envelope, <code>{"schema":...,"payload":...}</code>, from the names of
 * an object's fields. They may come in any order, so the verdict is known only after the last one.
 */
final class ConnectEnvelope {
  static final String PAYLOAD = "payload";

  private boolean hasSchema;
  private int payloads;

  /** Takes note of the object's next field, and returns whether it is the first payload. */
  boolean noteField(String name) {
    hasSchema |= name.equalsIgnoreCase("schema");
    return name.equalsIgnoreCase(PAYLOAD) && ++payloads == 1;
  }

  /** Returns whether the fields so far are those of an envelope. */
  boolean isRecognised() {
    return hasSchema && payloads > 0;
  }

  /** Returns whether this is an envelope in which it is unclear which payload is meant. */
  boolean hasTwoPayloads() {
    return hasSchema && payloads > 1;
  }

  /** Starts on another object. */
  void clear() {
    hasSchema = false;
    payloads = 0;
  }
}
