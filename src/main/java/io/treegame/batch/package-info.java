/** Internal. Finds the queries in files, answers them on several threads, keeps their order. */
@NullMarked
package io.treegame.batch;

import org.jspecify.annotations.NullMarked;
