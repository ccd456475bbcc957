/** Internal. One step, shared by both jobs: a query's bytes in, a result's bytes out. */
@NullMarked
package io.treegame.query;

import org.jspecify.annotations.NullMarked;
