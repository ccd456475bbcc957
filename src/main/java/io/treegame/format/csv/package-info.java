/** Internal. Reads the rows of a table, and writes results as rows. */
@NullMarked
package io.treegame.format.csv;

import org.jspecify.annotations.NullMarked;
