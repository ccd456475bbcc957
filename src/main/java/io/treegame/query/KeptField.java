package io.treegame.query;

/**
 * A field of a query that {@code query.keep} copies to the result.
 *
 * @param json the value as JSON
 * @param text the content of a string, or the JSON of any other value
 */
public record KeptField(String name, String json, String text) {}
