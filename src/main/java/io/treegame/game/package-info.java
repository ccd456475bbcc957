/** The rules and the solver. This is the only public Java API: start at {@link Tree}. */
@NullMarked
package io.treegame.game;

import org.jspecify.annotations.NullMarked;
