/**
 * Parquet files, as queries and as results. parquet-java handles the footer, page headers and the
 * encodings of values. Its {@code ParquetReader} and {@code ParquetWriter} are not used, because
 * they need Hadoop, and the reader holds a whole row group in memory.
 *
 * <p>Parquet stores each <em>leaf</em> of the schema as a column of <em>entries</em>. An entry has
 * two numbers. Its <em>definition level</em> says how many of the optional fields and lists on the
 * way to the leaf are there; only an entry with the highest level has a value. Its <em>repetition
 * level</em> says which of those lists it continues, and is 0 at the start of a row.
 */
@NullMarked
package io.treegame.format.parquet;

import org.jspecify.annotations.NullMarked;
