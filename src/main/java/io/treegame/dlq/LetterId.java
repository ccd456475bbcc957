package io.treegame.dlq;

import io.treegame.kafka.AddedHeaders;
import io.treegame.kafka.RecordAddress;
import io.treegame.scan.StoredRecord;
import java.util.regex.Pattern;

/**
 * What makes two dead letters the same. It is their query's place in the input, because a query
 * that is processed again, as in a rebuild of the results, gets a second letter.
 *
 * @param log a partition of one version of a topic, as {@code topic-partition/TAG}, where TAG is
 *     the topic's short id
 */
record LetterId(String log, long offset) {
  private static final Pattern TAG = Pattern.compile("[\\w-]{1,40}");

  /**
   * Returns a letter's id. A letter of release 0.1.0 does not say which version of the input topic
   * its source is in, so it is identified by its own place on the dead-letter topic.
   *
   * @param tagOfLetters the dead-letter topic's short id, from {@code TopicVersion.tag}
   */
  static LetterId of(StoredRecord letter, String tagOfLetters) {
    RecordAddress source = letter.source();
    String tag = letter.header(AddedHeaders.INPUT_ID);
    return source != null && tag != null && TAG.matcher(tag).matches()
        ? at(source, tag)
        : at(letter.address(), tagOfLetters);
  }

  private static LetterId at(RecordAddress address, String tag) {
    return new LetterId(address.topicPartition() + "/" + tag, address.offset());
  }
}
