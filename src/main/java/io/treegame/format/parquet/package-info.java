/**
 * Reads the rows of Parquet files as queries, and writes results as a Parquet file. Start at {@link
 * io.treegame.format.parquet.ParquetFile} for reading, and at {@link
 * io.treegame.format.parquet.ParquetResults} for writing. parquet-java handles the footer, page
 * headers and the encodings of values, but its {@code ParquetReader} and {@code ParquetWriter} are
 * not used, because they need Hadoop, and the reader holds a whole row group in memory. The package
 * is internal.
 *
 * <p>The comments here use Parquet's own terms. Parquet stores each <em>leaf</em> of the schema as
 * a column of <em>entries</em>. An entry has two numbers. Its <em>definition level</em> says how
 * many of the optional fields and lists on the way to the leaf are there; only an entry with the
 * highest level has a value. Its <em>repetition level</em> says which of those lists it continues,
 * and is 0 at the start of a row.
 */
@NullMarked
package io.treegame.format.parquet;

import org.jspecify.annotations.NullMarked;
