package io.treegame.kafka.fetch;

import java.lang.reflect.Field;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** Reaches the private fields of Kafka's consumer, for what its public API does not offer. */
public final class PrivateFields {
  private PrivateFields() {}

  /** Returns the implementation behind a consumer, which depends on its group protocol. */
  public static Object delegateOf(KafkaConsumer<?, ?> consumer) {
    return get(KafkaConsumer.class, "delegate", consumer);
  }

  public static Object get(Class<?> type, String name, Object owner) {
    try {
      return field(type, name).get(owner);
    } catch (ReflectiveOperationException changed) {
      throw unsupportedClient(changed);
    }
  }

  static void set(Class<?> type, String name, Object owner, Object value) {
    try {
      field(type, name).set(owner, value);
    } catch (ReflectiveOperationException changed) {
      throw unsupportedClient(changed);
    }
  }

  private static Field field(Class<?> type, String name) throws NoSuchFieldException {
    Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  private static LinkageError unsupportedClient(ReflectiveOperationException cause) {
    return new LinkageError("kafka-clients is not the version that treegame came with", cause);
  }
}
