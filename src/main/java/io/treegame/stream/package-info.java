/** Internal. The stream job: it checks the cluster, runs the workers, and reports on them. */
@NullMarked
package io.treegame.stream;

import org.jspecify.annotations.NullMarked;
