/** Internal. A worker's poll loop, its states, and its recovery from failures. */
@NullMarked
package io.treegame.stream.worker;

import org.jspecify.annotations.NullMarked;
