/** Internal. The immutable outcome of a query: an answer or a rejection. */
@NullMarked
package io.treegame.query.outcome;

import org.jspecify.annotations.NullMarked;
