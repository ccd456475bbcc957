/** Internal. Tries what the stream job needs from a cluster, and reports it. */
@NullMarked
package io.treegame.check;

import org.jspecify.annotations.NullMarked;
