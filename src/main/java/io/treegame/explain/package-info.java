/**
 * Internal. Draws one game for the command {@code explain}, and says in words why it ends as it
 * does. Start reading at {@link io.treegame.explain.Game}. {@code FoldedTree} reduces a tree of any
 * size to a few dozen shapes, which {@code TextPicture}, {@code SvgPicture} and {@code DotPicture}
 * draw.
 */
@NullMarked
package io.treegame.explain;

import org.jspecify.annotations.NullMarked;
