/**
 * Provides the web server that {@code stream} and {@code serve} share, with the routes for metrics
 * and health probes. Its threads and connections are bounded, so that stuck clients cannot lock the
 * probes out. Start reading at {@link io.treegame.http.MonitorServer}, which sets it up for the
 * stream job and adds the status page. The package is internal.
 */
@NullMarked
package io.treegame.http;

import org.jspecify.annotations.NullMarked;
