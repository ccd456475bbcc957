package io.treegame.batch.read;

import io.treegame.query.Source;
import org.jspecify.annotations.Nullable;

/**
 * A part of an input that should be one query. It has not been parsed.
 *
 * @param line the line on which it starts
 * @param bytes its text, which for a CSV row is a JSON object
 * @param fault why it cannot be a query, if the readers can already tell; the bytes are then empty
 */
@SuppressWarnings("ArrayRecordComponent") // It only carries the bytes, and is never compared.
public record FoundQuery(Source source, long line, byte[] bytes, @Nullable String fault) {}
