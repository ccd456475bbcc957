/** Internal. Decides where a partition starts that has no committed offset, and never guesses. */
@NullMarked
package io.treegame.stream.start;

import org.jspecify.annotations.NullMarked;
