/** Internal. When and how a worker's results and input offsets are committed. */
@NullMarked
package io.treegame.stream.commit;

import org.jspecify.annotations.NullMarked;
