/** Puts the queries of files on the input topic. */
@NullMarked
package io.treegame.send;

import org.jspecify.annotations.NullMarked;
