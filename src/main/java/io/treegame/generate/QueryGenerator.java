package io.treegame.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.kafka.TopicWriter;
import java.util.Random;

/**
 * Generates valid queries with the ids q1, q2 and so on. A seed gives the same queries on every
 * JDK.
 */
public final class QueryGenerator {
  private final int nodes;
  private final TreeShape shape;
  private final Random random;
  private long made;

  /** The number of nodes must be odd. */
  public QueryGenerator(int nodes, TreeShape shape, long seed) {
    this.nodes = nodes;
    this.shape = shape;
    this.random = new Random(seed);
  }

  /** Returns the id of the latest query. */
  public String id() {
    return "q" + made;
  }

  public byte[] next() {
    made++;
    int[] children = shape.children(nodes, random);
    int[] values = shuffledValues();
    StringBuilder json = new StringBuilder("{\"id\":\"").append(id()).append("\",\"root\":[");
    json.append(values[0]);
    int[] levelOrder = new int[nodes];
    for (int position = 0, written = 1; written < nodes; position++) {
      int child = children[2 * levelOrder[position / 2] + position % 2];
      if (child == 0) {
        json.append(",null");
      } else {
        json.append(',').append(values[child]);
        levelOrder[written++] = child;
      }
    }
    json.append("],\"n\":").append(nodes).append(",\"x\":").append(1 + random.nextInt(nodes));
    return json.append('}').toString().getBytes(UTF_8);
  }

  /** Sends the next queries to a topic, each keyed by its id. */
  public void sendTo(TopicWriter writer, long count, Pace pace) throws InterruptedException {
    for (long sent = 0; sent < count; sent++) {
      byte[] query = next();
      pace.awaitNext();
      writer.send(id(), query);
    }
  }

  private int[] shuffledValues() {
    int[] values = new int[nodes];
    for (int i = 0; i < nodes; i++) {
      int other = random.nextInt(i + 1);
      values[i] = values[other];
      values[other] = i + 1;
    }
    return values;
  }
}
