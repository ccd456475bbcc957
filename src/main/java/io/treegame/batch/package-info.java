/**
 * Internal. Finds the queries in files, solves them on several threads, and writes the results in
 * input order.
 */
@NullMarked
package io.treegame.batch;

import org.jspecify.annotations.NullMarked;
