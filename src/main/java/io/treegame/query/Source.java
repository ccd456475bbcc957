package io.treegame.query;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A file or partition. With a line or an offset it says where a query came from. */
public final class Source {
  private final String prefix;
  private final byte[] jsonPrefix;
  final boolean standsInForId;

  private Source(String prefix, boolean standsInForId) {
    this.prefix = UserText.printable(prefix);
    this.jsonPrefix = ("\"source\":\"" + UserText.jsonEscaped(prefix)).getBytes(UTF_8);
    this.standsInForId = standsInForId;
  }

  /** A file's results keep its order, so only rejections name their line. */
  public static Source file(String name) {
    return new Source(name + ":", false);
  }

  /** A topic's results have no common order, so an answer without an id names its record. */
  public static Source partition(String topic, int partition) {
    return new Source(topic + "-" + partition + "@", true);
  }

  public String at(long position) {
    return prefix + position;
  }

  void writeJsonField(long position, Output out) {
    out.add(jsonPrefix).addNumber(position).add('"').add(',');
  }
}
