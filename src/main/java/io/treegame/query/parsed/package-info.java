/**
 * Internal. The parsed form of a query, which every parser fills in, and the rules for its field
 * values.
 */
@NullMarked
package io.treegame.query.parsed;

import org.jspecify.annotations.NullMarked;
