/** Internal. Reads topics back, and tells from their results which queries have been answered. */
@NullMarked
package io.treegame.scan;

import org.jspecify.annotations.NullMarked;
