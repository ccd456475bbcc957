/**
 * Helpers for bytes and text that the other packages share. They build output without needless
 * copies, make users' text safe to show, suggest the name that a user meant, and open temporary
 * files. Start at {@link io.treegame.output.ByteBuilder}, a growable buffer, and {@link
 * io.treegame.output.Slice}, a view of a part of an array. The package is internal.
 */
@NullMarked
package io.treegame.output;

import org.jspecify.annotations.NullMarked;
