/** Internal. Metrics, probes and the status page over HTTP. */
@NullMarked
package io.treegame.monitor;

import org.jspecify.annotations.NullMarked;
