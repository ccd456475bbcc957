/** Internal. Reads JSON values and batches, and writes JSON results. */
@NullMarked
package io.treegame.format.json;

import org.jspecify.annotations.NullMarked;
