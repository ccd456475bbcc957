/**
 * Internal. Takes bytes of any format to an outcome. Start at {@link io.treegame.format.Engine}.
 */
@NullMarked
package io.treegame.format;

import org.jspecify.annotations.NullMarked;
