/** Internal. Bytes and text: a buffer, a view of one, and the escaping of user input. */
@NullMarked
package io.treegame.output;

import org.jspecify.annotations.NullMarked;
