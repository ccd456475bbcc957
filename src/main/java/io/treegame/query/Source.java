package io.treegame.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.output.ByteBuilder;
import io.treegame.output.UserText;

/**
 * A file or a topic partition. With a line number or an offset, it says where a query came from.
 */
public final class Source {
  private final String prefix;
  private final byte[] jsonPrefix;
  private final Naming naming;

  /** Which answers name their source. Rejections always do. */
  private enum Naming {
    NONE,
    WITHOUT_ID,
    ALL
  }

  private Source(String prefix, Naming naming) {
    this.prefix = UserText.printable(prefix);
    this.jsonPrefix = ('"' + UserText.jsonEscaped(prefix)).getBytes(UTF_8);
    this.naming = naming;
  }

  /** A file's results are in the order of its queries, so only rejections name their line. */
  public static Source file(String name) {
    return new Source(name + ":", Naming.NONE);
  }

  /** A file whose answers all name their line, so that they can be joined to it. */
  public static Source namedFile(String name) {
    return new Source(name + ":", Naming.ALL);
  }

  /** A topic's results have no common order, so an answer without an id names its input record. */
  public static Source partition(String topic, int partition) {
    return new Source(topic + "-" + partition + "@", Naming.WITHOUT_ID);
  }

  /**
   * Returns the source of the queries in the batch at this position. Their position is an index.
   */
  public Source batchAt(long position) {
    return new Source(prefix + position + "#", naming);
  }

  /** Returns what {@link #at} puts before the position. */
  public String prefix() {
    return prefix;
  }

  /** Returns {@code file:line} or {@code topic-partition@offset}. */
  public String at(long position) {
    return prefix + position;
  }

  /** Returns whether the result of a query from here has the field {@code source}. */
  public boolean isNamedIn(Outcome outcome) {
    return outcome instanceof Rejection
        || naming == Naming.ALL
        || (naming == Naming.WITHOUT_ID && outcome.id() == null);
  }

  /** Appends {@link #at} as a JSON string. */
  public void appendJsonTo(ByteBuilder out, long position) {
    out.add(jsonPrefix).addNumber(position).add('"');
  }
}
