package io.treegame.e2e;

import io.treegame.demo.LocalBroker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.testcontainers.kafka.KafkaContainer;

/** Where tests get a real broker from. */
public final class Brokers {
  private static String shared;

  private Brokers() {}

  /** Returns the address of the one broker for all tests that do not break it. */
  public static synchronized String shared() throws Exception {
    if (shared == null) {
      String image = System.getProperty("kafka.image", "");
      if (image.isEmpty()) {
        LocalBroker broker = local();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> close(broker)));
        broker.start();
        shared = broker.address();
      } else {
        // Testcontainers removes it when this JVM ends.
        KafkaContainer container = container(image);
        container.start();
        shared = container.getBootstrapServers();
      }
    }
    return shared;
  }

  /** Returns a broker, not yet started, that the test may set up and break as it likes. */
  public static LocalBroker local() throws IOException {
    return local(LocalBroker.classPathIn(Program.HOME));
  }

  public static LocalBroker local(String classPath) throws IOException {
    return new LocalBroker(classPath, List.of("-XX:TieredStopAtLevel=1"))
        .set("log.cleaner.backoff.ms", "200");
  }

  public static LocalBroker addListener(
      LocalBroker broker, String name, String protocol, String bound, String advertised) {
    String plain = "PLAINTEXT://" + broker.address();
    return broker
        .set(
            "listeners",
            plain + ",CONTROLLER://" + broker.controllerAddress() + "," + name + "://" + bound)
        .set("advertised.listeners", plain + "," + name + "://" + advertised)
        .set(
            "listener.security.protocol.map",
            "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT," + name + ":" + protocol);
  }

  static KafkaContainer container(String image) {
    return new KafkaContainer(image).withEnv("KAFKA_LOG_CLEANER_BACKOFF_MS", "200");
  }

  private static void close(LocalBroker broker) {
    try {
      broker.close();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
