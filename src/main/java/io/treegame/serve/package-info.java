/** Internal. Answers queries over HTTP, and serves the page to play on. */
@NullMarked
package io.treegame.serve;

import org.jspecify.annotations.NullMarked;
