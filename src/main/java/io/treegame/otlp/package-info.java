/** Internal. Pushes the metrics to an OpenTelemetry collector. */
@NullMarked
package io.treegame.otlp;

import org.jspecify.annotations.NullMarked;
