/** Internal. Reads queries such as {@code root = [1,2,3], x = 2}, and lists of numbers. */
@NullMarked
package io.treegame.format.text;

import org.jspecify.annotations.NullMarked;
