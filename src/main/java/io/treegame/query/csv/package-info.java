/** Internal. Parses the rows of a table. */
@NullMarked
package io.treegame.query.csv;

import org.jspecify.annotations.NullMarked;
