package io.treegame.stream.reply;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.kafka.internal.FetchedRecord;
import io.treegame.output.UserText;
import io.treegame.query.Rejection;
import io.treegame.stream.process.AddedHeader;
import io.treegame.stream.process.ProcessedRecord;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;

/** The headers of request and reply, as Spring for Apache Kafka and NestJS use them. */
final class ReplyHeaders {
  static final String TOPIC = "kafka_replyTopic";
  static final String PARTITION = "kafka_replyPartition";
  private static final String CORRELATION_ID = "kafka_correlationId";

  /** Marks the last reply to a request. Without it, NestJS waits for more. */
  private static final String NEST_IS_DISPOSED = "kafka_nest-is-disposed";

  private static final String NEST_ERROR = "kafka_nest-err";

  /** A service that reads a reply with a reply topic on it would answer it, perhaps for ever. */
  private static final Set<String> NOT_COPIED =
      Set.of(TOPIC, PARTITION, CORRELATION_ID, NEST_IS_DISPOSED, NEST_ERROR);

  private static final Pattern DIGITS = Pattern.compile("\\d{1,9}");

  /** Longer than any topic's name, so that a name that is cut to this length is still invalid. */
  private static final int MAX_TEXT_BYTES = 256;

  private ReplyHeaders() {}

  static String text(byte[] value) {
    return new String(value, 0, Math.min(value.length, MAX_TEXT_BYTES), ISO_8859_1);
  }

  /**
   * Reads NestJS's decimal digits or Spring's four big-endian bytes. Four digits are both, but as
   * bytes they would be a partition above 800 million.
   */
  static OptionalInt partition(byte[] value) {
    if (DIGITS.matcher(text(value)).matches()) {
      return OptionalInt.of(Integer.parseInt(text(value)));
    }
    int number = value.length == Integer.BYTES ? ByteBuffer.wrap(value).getInt() : -1;
    return number < 0 ? OptionalInt.empty() : OptionalInt.of(number);
  }

  static List<Header> ofReply(Headers query, ProcessedRecord processed) {
    List<Header> headers = new ArrayList<>();
    for (Header header : processed.result().record().headers()) {
      if (!NOT_COPIED.contains(header.key())) {
        headers.add(header);
      }
    }
    // From the query, because a result may have lost its headers.
    byte[] correlationId = FetchedRecord.lastValue(query, CORRELATION_ID);
    if (correlationId != null) {
      headers.add(new AddedHeader(CORRELATION_ID, correlationId));
    }
    // No header tells which client has asked, and the others ignore these.
    headers.add(new AddedHeader(NEST_IS_DISPOSED, new byte[] {'1'}));
    // NestJS drops the value of an error, and a batch's value also holds its answers.
    if (!processed.isBatch()) {
      Rejection.among(processed.outcomes()).forEach(rejection -> headers.add(error(rejection)));
    }
    return headers;
  }

  /** NestJS parses a header that holds a JSON object, and throws that object. */
  private static Header error(Rejection rejection) {
    String json =
        "{\"code\":\"%s\",\"message\":%s}"
            .formatted(rejection.code().label(), UserText.jsonString(rejection.message()));
    return new AddedHeader(NEST_ERROR, json.getBytes(UTF_8));
  }
}
