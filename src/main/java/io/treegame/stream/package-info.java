/** Internal. The consume, solve, produce loop and its transactions. */
@NullMarked
package io.treegame.stream;

import org.jspecify.annotations.NullMarked;
