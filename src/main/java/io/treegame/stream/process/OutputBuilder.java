package io.treegame.stream.process;

import io.treegame.config.StreamSettings;
import io.treegame.config.Topics;
import io.treegame.format.SolvedBatch;
import io.treegame.kafka.AddedHeaders;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.internal.FetchedRecord;
import io.treegame.output.ByteBuilder;
import io.treegame.query.ErrorCode;
import io.treegame.query.Outcome;
import io.treegame.query.Rejection;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Builds the result and the dead letter of an input record whose outcome is known.
 *
 * <p>A record that is too large for its topic would block the partition for ever. So when {@link
 * TopicLimits} knows that a record does not fit, a smaller one takes its place: an answer or a
 * batch becomes a {@code too_large} rejection, a dead letter loses its value, and as a last resort
 * the copied headers and then the key are dropped. The source always stays.
 */
final class OutputBuilder {
  /** What an output record copies from its input record, from the most to the least. */
  private enum Copy {
    KEY_AND_HEADERS,
    KEY,
    NOTHING
  }

  private static final List<Copy> MOST_TO_LEAST = List.of(Copy.values());

  private final Topics topics;
  private final TopicLimits limits;
  private final WireFormat format;
  private final ResultHeaders resultHeaders;
  private final ByteBuilder buffer = new ByteBuilder();

  OutputBuilder(StreamSettings settings, TopicLimits limits, WireFormat format) {
    this.topics = settings.topics();
    this.limits = limits;
    this.format = format;
    resultHeaders = new ResultHeaders(settings.dropHeaders(), settings.outputFormat().mediaType());
  }

  /** A tombstone (a record without a value) holds no query, and is passed on as a tombstone. */
  ProcessedRecord forTombstone(FetchedRecord in, Origin origin) {
    return new ProcessedRecord(
        List.of(), false, firstThatFits(copy -> result(in, origin, copy, null, null)), null);
  }

  ProcessedRecord forQuery(FetchedRecord in, Origin origin, Outcome outcome) {
    if (Rejection.NO_ROW.equals(outcome)) {
      return forTombstone(in, origin);
    }
    byte[] encoded = encode(outcome, origin, in);
    for (Copy copy : MOST_TO_LEAST) {
      OutputRecord result = result(in, origin, copy, encoded, codeHeader(outcome));
      if (limits.mayFit(result)) {
        return processed(in, origin, outcome, result);
      }
      Rejection shorter = shorten(outcome, encoded.length);
      OutputRecord smaller =
          result(in, origin, copy, encode(shorter, origin, in), codeHeader(shorter));
      if (smaller.record().value().length < encoded.length && limits.mayFit(smaller)) {
        return processed(in, origin, shorter, smaller);
      }
    }
    throw nothingFits(topics.output());
  }

  /**
   * The dead letter holds only the rejected queries, so that a replay repeats no answer. It cannot
   * omit its value, because a replay would then fetch the whole batch from the input topic.
   *
   * @throws InvalidQueryException if the result or the dead letter does not fit
   */
  ProcessedRecord forBatch(FetchedRecord in, Origin origin, SolvedBatch batch) {
    byte[] rejected = batch.rejected();
    Header count = null;
    OutputRecord letter = null;
    if (rejected != null) {
      List<Rejection> rejections = Rejection.among(batch.outcomes());
      count = OutputRecord.header(AddedHeaders.REJECTED, String.valueOf(rejections.size()));
      List<Header> added = letterHeaders(rejections.get(0));
      added.add(count);
      if (rejections.size() > 1) {
        var codes = rejections.stream().map(rejection -> rejection.code().label()).distinct();
        added.add(OutputRecord.header(AddedHeaders.ERROR_CODES, String.join(",", codes.toList())));
      }
      letter = deadLetter(in, origin, Copy.KEY_AND_HEADERS, rejected, added);
    }
    OutputRecord result = result(in, origin, Copy.KEY_AND_HEADERS, batch.encoded(), count);
    if (!limits.mayFit(result) || (letter != null && !limits.mayFit(letter))) {
      throw SolvedBatch.doesNotFit();
    }
    return new ProcessedRecord(batch.outcomes(), true, result, letter);
  }

  private byte[] encode(Outcome outcome, Origin origin, FetchedRecord in) {
    format.encoder().write(outcome, origin.source(), in.offset(), buffer.cutTo(0));
    return buffer.toArray();
  }

  private ProcessedRecord processed(
      FetchedRecord in, Origin origin, Outcome outcome, OutputRecord result) {
    OutputRecord letter =
        outcome instanceof Rejection rejection
            ? deadLetter(in, origin, letterHeaders(rejection))
            : null;
    return new ProcessedRecord(List.of(outcome), false, result, letter);
  }

  private OutputRecord result(
      FetchedRecord in, Origin origin, Copy copy, byte @Nullable [] value, @Nullable Header added) {
    Copy ofKey = value == null && isReplayedValue(in) ? Copy.NOTHING : copy;
    OutputRecord result = newRecord(topics.output(), in, origin, ofKey, value);
    resultHeaders.addTo(result, headersToCopy(in, copy));
    if (added != null) {
      result.add(added);
    }
    origin.addHeaders(in.offset(), result);
    return result;
  }

  private OutputRecord deadLetter(FetchedRecord in, Origin origin, List<Header> added) {
    int size = in.valueSize();
    ByteBuffer read = in instanceof FetchedRecord.Whole whole ? whole.value() : null;
    if (read != null && size <= limits.maxRecordBytes()) {
      byte[] value = new byte[size];
      read.duplicate().get(value);
      OutputRecord whole = deadLetter(in, origin, Copy.KEY_AND_HEADERS, value, added);
      if (limits.mayFit(whole)) {
        return whole;
      }
    }
    added.add(OutputRecord.header(AddedHeaders.OMITTED_BYTES, String.valueOf(size)));
    return firstThatFits(copy -> deadLetter(in, origin, copy, new byte[0], added));
  }

  private OutputRecord deadLetter(
      FetchedRecord in, Origin origin, Copy copy, byte[] value, List<Header> added) {
    OutputRecord letter = newRecord(topics.dlq(), in, origin, copy, value);
    for (Header header : headersToCopy(in, copy)) {
      if (!AddedHeaders.isAddedToLetter(header.key())) {
        letter.add(header);
      }
    }
    added.forEach(letter::add);
    origin.addHeaders(in.offset(), letter);
    return letter;
  }

  private OutputRecord firstThatFits(Function<Copy, OutputRecord> build) {
    return MOST_TO_LEAST.stream()
        .map(build)
        .filter(limits::mayFit)
        .findFirst()
        .orElseThrow(() -> nothingFits(build.apply(Copy.NOTHING).record().topic()));
  }

  private static List<Header> letterHeaders(Rejection rejection) {
    List<Header> headers = new ArrayList<>();
    headers.add(OutputRecord.header(AddedHeaders.ERROR_CODE, rejection.code().label()));
    headers.add(OutputRecord.header(AddedHeaders.ERROR_MESSAGE, rejection.message()));
    return headers;
  }

  private static @Nullable Header codeHeader(Outcome outcome) {
    return outcome instanceof Rejection rejection
        ? OutputRecord.header(AddedHeaders.ERROR_CODE, rejection.code().label())
        : null;
  }

  /**
   * Starts an output record. If its topic is compacted and it has no key, its source becomes the
   * key. No other record has that key, so compaction never removes it.
   */
  private OutputRecord newRecord(
      String topic, FetchedRecord in, Origin origin, Copy copy, byte @Nullable [] value) {
    byte[] key = copy == Copy.NOTHING ? null : in.key();
    return new OutputRecord(
        topic, key == null && limits.needsKey(topic) ? origin.addressOf(in.offset()) : key, value);
  }

  /**
   * Returns whether this is a replayed dead letter that has a value. If that value is a change
   * event that deletes a row, it is out of date: the row may exist again, and a tombstone with its
   * key would remove that row's result. So the tombstone must not get the key.
   */
  private static boolean isReplayedValue(FetchedRecord in) {
    return in.valueSize() >= 0 && in.headers().lastHeader(AddedHeaders.REPLAY_OF) != null;
  }

  private static Header[] headersToCopy(FetchedRecord in, Copy copy) {
    return copy == Copy.KEY_AND_HEADERS ? in.headers().toArray() : new Header[0];
  }

  /** Returns a rejection without scores or kept fields, which are what makes a result large. */
  private static Rejection shorten(Outcome outcome, int bytes) {
    if (outcome instanceof Rejection rejection) {
      return new Rejection(rejection.id(), rejection.code(), rejection.message());
    }
    return new Rejection(
        outcome.id(),
        ErrorCode.TOO_LARGE,
        "the answer of "
            + bytes
            + " bytes is over the output topic's max.message.bytes or"
            + " kafka.producer.max.request.size");
  }

  private static KafkaFailure nothingFits(String topic) {
    return new KafkaFailure(
        "topic "
            + topic
            + " refuses even the smallest record; raise its max.message.bytes or"
            + " kafka.producer.max.request.size");
  }
}
