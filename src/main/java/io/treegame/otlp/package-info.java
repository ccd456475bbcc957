/**
 * Internal. Pushes the metrics of {@code stream} and {@code serve} to an OpenTelemetry collector,
 * as OTLP over HTTP. Start reading at {@link io.treegame.otlp.MetricsPush}. {@code OtlpSettings}
 * decides whether and where to push.
 */
@NullMarked
package io.treegame.otlp;

import org.jspecify.annotations.NullMarked;
