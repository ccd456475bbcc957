/**
 * Reads queries and batches in JSON, and writes results as JSON. It also copies a value of any
 * format as JSON, which is how kept fields reach a result. Start at {@link
 * io.treegame.format.json.JsonCursor} for reading, and at {@link
 * io.treegame.format.json.JsonEncoder} for writing. The package is internal.
 */
@NullMarked
package io.treegame.format.json;

import org.jspecify.annotations.NullMarked;
