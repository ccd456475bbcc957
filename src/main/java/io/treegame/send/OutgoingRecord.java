package io.treegame.send;

import io.treegame.query.Source;
import org.jspecify.annotations.Nullable;

/**
 * A record for the input topic, with the place in the files that it comes from.
 *
 * @param line the line of its first query
 * @param queries the number of queries in it
 */
@SuppressWarnings("ArrayRecordComponent") // It only carries the bytes, and is never compared.
record OutgoingRecord(byte @Nullable [] key, byte[] value, Source source, long line, int queries) {}
