/**
 * Takes the bytes of a query, in any format, to an answer or a rejection. Files, HTTP requests and
 * Kafka records all go through here, so a query gets the same result wherever it comes from. Each
 * subpackage other than {@code spi} knows the syntax of one format, and this package finds the
 * query in what they decode. Start at {@link io.treegame.format.Engine}, which runs the steps in
 * order. The package is internal.
 */
@NullMarked
package io.treegame.format;

import org.jspecify.annotations.NullMarked;
