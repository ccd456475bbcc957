/** Internal. Helpers for writing output: a byte buffer, and the escaping of user input. */
@NullMarked
package io.treegame.output;

import org.jspecify.annotations.NullMarked;
