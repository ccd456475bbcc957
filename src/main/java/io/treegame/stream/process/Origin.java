package io.treegame.stream.process;

import io.treegame.kafka.AddedHeaders;
import io.treegame.kafka.TopicVersion;
import io.treegame.output.ByteBuilder;
import io.treegame.query.Source;
import java.util.function.LongUnaryOperator;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;

/**
 * Where records come from: one partition of the input topic, and that topic's id. It makes the
 * headers by which a result or a dead letter names its input record. Only one thread may use it.
 */
public final class Origin {
  private final Source source;
  private final Header inputId;
  private final ByteBuilder address = new ByteBuilder();
  private final int prefixLength;
  private final LongUnaryOperator writtenBy;

  /** Takes a function from an offset to a time at which its record was already on the topic. */
  public Origin(TopicPartition partition, TopicVersion version, LongUnaryOperator writtenBy) {
    this.writtenBy = writtenBy;
    source = Source.partition(partition.topic(), partition.partition());
    inputId = OutputRecord.header(AddedHeaders.INPUT_ID, version.tag());
    prefixLength = address.add(source.prefix()).length();
  }

  Source source() {
    return source;
  }

  long writtenBy(long offset) {
    return writtenBy.applyAsLong(offset);
  }

  /** Returns {@code topic-partition@offset}. */
  byte[] addressOf(long offset) {
    return address.cutTo(prefixLength).addNumber(offset).toArray();
  }

  /** Adds the headers that name the record at this offset. */
  void addHeaders(long offset, OutputRecord output) {
    output.add(new AddedHeader(AddedHeaders.SOURCE, addressOf(offset)));
    output.add(inputId);
  }
}
