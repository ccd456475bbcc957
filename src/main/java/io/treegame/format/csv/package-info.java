/**
 * Reads a row of CSV or TSV as a query, with one field for each column. Start at {@link
 * io.treegame.format.csv.Table}, which knows the columns and opens a cursor on a row. Finding the
 * header and the rows in a file, and writing results as CSV, are left to {@code io.treegame.batch}
 * and its subpackage. The package is internal.
 */
@NullMarked
package io.treegame.format.csv;

import org.jspecify.annotations.NullMarked;
