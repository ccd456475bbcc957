/** Internal. Parses the text forms of a query, such as {@code root = [1,2,3], x = 2}. */
@NullMarked
package io.treegame.query.text;

import org.jspecify.annotations.NullMarked;
