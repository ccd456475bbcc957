/** Internal. The local broker, the query generator and the demo that joins them. */
@NullMarked
package io.treegame.demo;

import org.jspecify.annotations.NullMarked;
