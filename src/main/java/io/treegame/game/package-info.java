/**
 * The rules of the Binary Tree Coloring Game, and perfect play. This is treegame's only public API,
 * and it needs nothing but the JDK. Start at {@link io.treegame.game.Tree} for the classic puzzle,
 * or at {@link io.treegame.game.Position} for any board and for a game in progress.
 */
@NullMarked
package io.treegame.game;

import org.jspecify.annotations.NullMarked;
