package io.treegame.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.query.Answerer;
import io.treegame.query.ErrorCode;
import io.treegame.query.Output;
import io.treegame.query.Result;
import io.treegame.query.Source;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns an input record into its result and, if it is rejected, its dead letter. */
final class Responder {
  private static final Logger LOG = LoggerFactory.getLogger(Responder.class);
  private static final String CODE = "treegame.error.code";
  private static final String MESSAGE = "treegame.error.message";
  private static final String SOURCE = "treegame.source";
  private static final String OMITTED = "treegame.omitted.bytes";
  private static final List<String> DEAD_LETTER_HEADERS = List.of(CODE, MESSAGE, SOURCE, OMITTED);

  /** What a record keeps of its input. It gives up more only while it does not fit. */
  private enum Keep {
    KEY_AND_HEADERS,
    KEY,
    NOTHING
  }

  private static final Keep[] KEEPS = Keep.values();

  private final StreamSettings settings;
  private final SizeLimits limits;
  private final Transaction transaction;
  private final Answerer answerer;
  private final Predicate<String> droppedFromResults;
  private final Output json = new Output();

  Responder(StreamSettings settings, SizeLimits limits, Transaction transaction) {
    this.settings = settings;
    this.limits = limits;
    this.transaction = transaction;
    answerer = new Answerer(settings.query(), bug -> LOG.error("internal_error on a query", bug));
    droppedFromResults = key -> key.startsWith("treegame.") || settings.dropHeaders().contains(key);
  }

  void respond(ConsumerRecord<byte[], ByteBuffer> in, Source source) {
    ByteBuffer value = in.value();
    if (value == null) {
      passTombstone(in);
      transaction.tally().addTombstone(in.timestamp());
      return;
    }
    int from = value.arrayOffset() + value.position();
    Result result = answerer.answer(value.array(), from, from + value.remaining());
    sendResult(in, source, result);
    ErrorCode error = result.error();
    if (error != null) {
      sendDeadLetter(in, error, result.message(), source.at(in.offset()));
    }
    transaction.tally().add(result, value.remaining(), in.timestamp());
  }

  private void passTombstone(ConsumerRecord<byte[], ByteBuffer> in) {
    for (Keep keep : KEEPS) {
      if (offerResult(in, keep, null, null)) {
        return;
      }
    }
    throw takesNothing(settings.outputTopic());
  }

  /** Leaves the result as it was sent: an answer that does not fit has become a rejection. */
  private void sendResult(ConsumerRecord<byte[], ByteBuffer> in, Source source, Result result) {
    ErrorCode error = result.error();
    byte[] value = toJson(result, source, in);
    for (Keep keep : KEEPS) {
      if (offerResult(in, keep, value, error)) {
        return;
      }
      if (error == null) {
        result.reject(
            ErrorCode.TOO_LARGE,
            "the answer of "
                + value.length
                + " bytes is over the output topic's max.message.bytes"
                + " or kafka.producer.max.request.size");
        byte[] rejection = toJson(result, source, in);
        if (rejection.length < value.length
            && offerResult(in, keep, rejection, ErrorCode.TOO_LARGE)) {
          return;
        }
        result.withdrawRejection();
      }
    }
    throw takesNothing(settings.outputTopic());
  }

  private boolean offerResult(
      ConsumerRecord<byte[], ByteBuffer> in,
      Keep keep,
      byte @Nullable [] value,
      @Nullable ErrorCode error) {
    List<Header> headers = copyHeaders(in, keep, droppedFromResults);
    if (error != null) {
      headers.add(header(CODE, error.label()));
    }
    return offer(settings.outputTopic(), in, keep, value, headers);
  }

  private void sendDeadLetter(
      ConsumerRecord<byte[], ByteBuffer> in, ErrorCode error, String message, String source) {
    List<Header> added =
        List.of(header(CODE, error.label()), header(MESSAGE, message), header(SOURCE, source));
    byte[] value = new byte[in.value().remaining()];
    in.value().duplicate().get(value);
    List<Header> headers = copyHeaders(in, Keep.KEY_AND_HEADERS, DEAD_LETTER_HEADERS::contains);
    headers.addAll(added);
    if (offer(settings.dlqTopic(), in, Keep.KEY_AND_HEADERS, value, headers)) {
      return;
    }
    for (Keep keep : KEEPS) {
      headers = copyHeaders(in, keep, DEAD_LETTER_HEADERS::contains);
      headers.addAll(added);
      headers.add(header(OMITTED, String.valueOf(value.length)));
      if (offer(settings.dlqTopic(), in, keep, new byte[0], headers)) {
        return;
      }
    }
    throw takesNothing(settings.dlqTopic());
  }

  /** Sends the record, unless it is known not to fit. */
  private boolean offer(
      String topic,
      ConsumerRecord<byte[], ByteBuffer> in,
      Keep keep,
      byte @Nullable [] value,
      List<Header> headers) {
    byte[] key = keep == Keep.NOTHING ? null : in.key();
    int size = SizeLimits.sizeOf(key, value, headers);
    if (limits.refuse(topic, size)) {
      return false;
    }
    transaction.send(new ProducerRecord<>(topic, null, key, value, headers), size);
    return true;
  }

  private byte[] toJson(Result result, Source source, ConsumerRecord<byte[], ByteBuffer> in) {
    result.writeJson(source, in.offset(), json.cutTo(0));
    return json.toArray();
  }

  private static List<Header> copyHeaders(
      ConsumerRecord<byte[], ByteBuffer> in, Keep keep, Predicate<String> dropped) {
    List<Header> headers = new ArrayList<>();
    if (keep == Keep.KEY_AND_HEADERS) {
      for (Header header : in.headers().toArray()) {
        if (!dropped.test(header.key())) {
          headers.add(header);
        }
      }
    }
    return headers;
  }

  private static Header header(String key, String value) {
    return new RecordHeader(key, value.getBytes(UTF_8));
  }

  private static KafkaFailure takesNothing(String topic) {
    return new KafkaFailure(
        "topic " + topic + " refuses even the smallest record; raise its max.message.bytes");
  }
}
