package io.treegame.query;

import io.treegame.query.outcome.QueryId;
import org.jspecify.annotations.Nullable;

/**
 * A query without its wrapper. Its game may be illegal.
 *
 * @param isJson whether the bytes are a JSON object, as opposed to text
 */
@SuppressWarnings("ArrayRecordComponent") // It carries bytes to a producer, and is never compared.
public record ExtractedQuery(@Nullable QueryId id, byte[] bytes, boolean isJson) {}
