package io.treegame.format;

import io.treegame.query.Field;
import io.treegame.query.QueryId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query without its wrapper. Its game may be illegal.
 *
 * @param isJson whether the bytes are a JSON object, as opposed to text
 * @param fields the fields that it has
 */
@SuppressWarnings("ArrayRecordComponent") // It carries bytes to a producer, and is never compared.
public record ExtractedQuery(
    @Nullable QueryId id, byte[] bytes, boolean isJson, List<Field> fields) {}
