/** Internal. Shows a finished game: in a terminal, as SVG, or for Graphviz. */
@NullMarked
package io.treegame.explain;

import org.jspecify.annotations.NullMarked;
