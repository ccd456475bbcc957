/** Internal. Lists dead letters, and replays them to the input topic. */
@NullMarked
package io.treegame.dlq;

import org.jspecify.annotations.NullMarked;
