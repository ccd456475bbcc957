package io.treegame.stream.process;

import io.treegame.kafka.AddedHeaders;
import io.treegame.kafka.TopicVersion;
import io.treegame.output.ByteBuilder;
import io.treegame.query.Source;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;

/**
 * One partition of one version of the input topic, as its results and dead letters name it. One
 * thread may use it.
 */
public final class Origin {
  private final Source source;
  private final Header inputId;
  private final ByteBuilder address = new ByteBuilder();
  private final int prefixLength;

  public Origin(TopicPartition partition, TopicVersion version) {
    source = Source.partition(partition.topic(), partition.partition());
    inputId = OutputRecord.header(AddedHeaders.INPUT_ID, version.tag());
    prefixLength = address.add(source.prefix()).length();
  }

  Source source() {
    return source;
  }

  /** Adds the headers that name the record at this offset. */
  void addHeaders(long offset, OutputRecord output) {
    byte[] text = address.cutTo(prefixLength).addNumber(offset).toArray();
    output.add(new AddedHeader(AddedHeaders.SOURCE, text));
    output.add(inputId);
  }
}
