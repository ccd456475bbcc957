/** Internal. Parses JSON queries, and encodes JSON results. */
@NullMarked
package io.treegame.query.json;

import org.jspecify.annotations.NullMarked;
