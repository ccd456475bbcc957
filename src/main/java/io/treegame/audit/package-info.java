/** Internal. Compares queries with their results: all of them, or those that a user looks for. */
@NullMarked
package io.treegame.audit;

import org.jspecify.annotations.NullMarked;
