package io.treegame.dlq;

import io.treegame.dlq.Recovered.Query;
import io.treegame.scan.StoredRecord;
import java.time.Instant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A line of {@code dlq list} that a user has edited.
 *
 * @param place the file and the line, for messages
 * @param time that of the letter, unless the user has removed it
 * @param query its value is null where the letter's was omitted
 * @param hasKey false if the user has removed the field, which keeps the letter's key
 * @param hasHeaders likewise
 */
record EditedLetter(
    String place,
    String source,
    @Nullable Instant time,
    Query query,
    boolean hasKey,
    boolean hasHeaders) {

  /** Returns what to send for the letter that this line was made from. */
  Recovered applyTo(StoredRecord letter, QueryFinder finder) {
    Recovered original = query.value() == null ? finder.find(letter) : Query.in(letter);
    if (!(original instanceof Query unedited)) {
      return original;
    }
    // The source of an omitted value may have a key or headers that did not fit in the letter.
    boolean editsKey = hasKey && !Arrays.equals(query.key(), letter.key());
    boolean editsHeaders = hasHeaders && !query.headers().equals(letter.ownHeaders());
    return new Query(
        editsKey ? query.key() : unedited.key(),
        query.value() == null ? unedited.value() : query.value(),
        editsHeaders ? query.headers() : unedited.headers());
  }
}
