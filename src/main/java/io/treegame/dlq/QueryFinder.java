package io.treegame.dlq;

import io.treegame.dlq.Recovered.Failure;
import io.treegame.dlq.Recovered.Query;
import io.treegame.kafka.DeadLetters;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/** Finds the query behind a dead letter: in the letter, or at its source if it was omitted. */
final class QueryFinder {
  private static final Pattern SOURCE = Pattern.compile("(.+)-(\\d{1,9})@(\\d{1,18})");

  /** How far the clock of a query's producer may be ahead of the job's. */
  private static final Duration CLOCK_SKEW = Duration.ofMinutes(5);

  private static final Failure GONE =
      new Failure("its value was omitted, and its source no longer exists", false);
  private static final Failure OVER_HEAP =
      new Failure("it is too large for this heap; raise -Xmx in JAVA_OPTS", true);

  private final Consumer<byte[], ByteBuffer> consumer;
  private final TopicReader reader;
  private final String inputTopic;

  QueryFinder(Consumer<byte[], ByteBuffer> consumer, String inputTopic) {
    this.consumer = consumer;
    this.reader = new TopicReader(consumer);
    this.inputTopic = inputTopic;
  }

  Recovered find(StoredRecord letter) throws IOException {
    if (!letter.isWhole()) {
      return OVER_HEAP;
    }
    if (letter.code() == null) {
      return new Failure("it has no error code, so it is not a dead letter", false);
    }
    String omitted = letter.header(DeadLetters.OMITTED_BYTES);
    return omitted == null ? new Query(letter) : atSource(letter, omitted);
  }

  private Recovered atSource(StoredRecord letter, String omitted) throws IOException {
    Matcher source = SOURCE.matcher(String.valueOf(letter.header(DeadLetters.SOURCE)));
    if (!source.matches()) {
      return new Failure("its value was omitted, and it names no source", false);
    }
    // Otherwise whoever can write a dead letter could have any topic's records copied.
    if (!source.group(1).equals(inputTopic)) {
      return new Failure("its value was omitted, and its source is not in " + inputTopic, true);
    }
    var partition = new TopicPartition(inputTopic, Integer.parseInt(source.group(2)));
    long offset = Long.parseLong(source.group(3));
    if (partition.partition() >= consumer.partitionsFor(inputTopic).size()) {
      return GONE;
    }
    consumer.assign(List.of(partition));
    long end = Objects.requireNonNull(consumer.endOffsets(List.of(partition)).get(partition));
    List<StoredRecord> found = new ArrayList<>();
    reader.read(partition, offset, Math.min(offset + 1, end), found::add);
    if (found.isEmpty()) {
      return GONE;
    }
    StoredRecord query = found.get(0);
    if (!omitted.equals(String.valueOf(query.valueSize()))
        || query.timestamp() > letter.timestamp() + CLOCK_SKEW.toMillis()
        || (query.isWhole() && !agreeInKey(letter, query))) {
      return new Failure(
          "its value was omitted, and the record at its source is not that value; was the topic"
              + " recreated?",
          false);
    }
    return query.isWhole() ? new Query(query) : OVER_HEAP;
  }

  /** A letter that was still too large without its value may also have lost its key. */
  private static boolean agreeInKey(StoredRecord letter, StoredRecord query) {
    return letter.key() == null || Arrays.equals(letter.key(), query.key());
  }
}
