package io.treegame.e2e;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.treegame.demo.LocalBroker;
import io.treegame.link.Link;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.testcontainers.kafka.KafkaContainer;

/** Where tests get a real broker from. */
public final class Brokers {
  /** With -Dlink.rtt.ms, jobs reach the local brokers over a link with that round trip. */
  private static final int ROUND_TRIP_MS = Integer.getInteger("link.rtt.ms", 0);

  /** The links, by the address that each one stands in for. */
  private static final Map<String, Link> LINKS = new ConcurrentHashMap<>();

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

  /** Like {@link #local()}, for any release of Kafka, such as "3.9.1". */
  public static LocalBroker ofVersion(String version) throws Exception {
    return local(fetch("kafka_2.13", version) + "/*");
  }

  /** Returns the class path of Kafka's command-line tools. */
  public static String tools() throws Exception {
    return fetch("kafka-tools", "4.2.2") + "/*";
  }

  /**
   * Gives a broker its one extra listener. With -Dlink.rtt.ms it replaces the listener of {@link
   * #addLink}, and a plain one is put behind a link itself.
   */
  public static LocalBroker addListener(
      LocalBroker broker, String name, String protocol, String bound, String advertised)
      throws IOException {
    Link replaced = LINKS.remove(broker.address());
    if (replaced != null) {
      replaced.close();
    }
    if (ROUND_TRIP_MS > 0 && protocol.equals("PLAINTEXT")) {
      int port = Integer.parseInt(advertised.substring(advertised.indexOf(':') + 1));
      LINKS.put(advertised, new Link(port, ROUND_TRIP_MS));
    }
    return setListeners(broker, name, protocol, bound, forJobs(advertised));
  }

  /**
   * Has jobs reach this broker, which is not yet started, over a link. The test's own clients stay
   * next to the broker, so that they can still time a fault.
   */
  public static Link addLink(LocalBroker broker, int roundTripMs) throws IOException {
    int port = LocalBroker.freePort();
    Link link = new Link(port, roundTripMs);
    LINKS.put(broker.address(), link);
    setListeners(broker, "LINK", "PLAINTEXT", "127.0.0.1:" + port, link.address());
    return link;
  }

  /**
   * Returns the address of the link that stands in for this address, or else the address itself.
   */
  public static String forJobs(String address) {
    Link link = LINKS.get(address);
    return link != null && link.isOpen() ? link.address() : address;
  }

  private static LocalBroker setListeners(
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

  private static LocalBroker local(String classPath) throws IOException {
    List<String> options =
        List.of("-XX:TieredStopAtLevel=1", "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn");
    LocalBroker broker = new LocalBroker(classPath, options).set("log.cleaner.backoff.ms", "200");
    if (ROUND_TRIP_MS > 0) {
      addLink(broker, ROUND_TRIP_MS);
    }
    return broker;
  }

  /** Returns the folder with a release's jars, which the first caller fills. */
  private static synchronized Path fetch(String artifact, String version) throws Exception {
    Path jars =
        Files.createDirectories(Path.of("target/brokers", artifact, version)).toAbsolutePath();
    Path complete = jars.resolve("complete");
    try (FileChannel lock = FileChannel.open(jars.resolve("lock"), CREATE, WRITE)) {
      // Keeps out the other test JVMs, until the channel is closed.
      lock.lock();
      if (!Files.exists(complete)) {
        String script =
            "mvn -B -q dependency:copy-dependencies -Dbroker.artifact=%s -Dbroker.version=%s"
                + " -DoutputDirectory='%s'";
        Program.shell(Path.of("src/test/broker"), script.formatted(artifact, version, jars))
            .assertExit(0);
        Files.createFile(complete);
      }
    }
    return jars;
  }

  private static void close(LocalBroker broker) {
    try {
      broker.close();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
