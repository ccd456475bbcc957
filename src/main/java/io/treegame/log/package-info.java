/**
 * Writes the log as lines of JSON, for {@code log.format=json}. Start reading at its only class,
 * {@link io.treegame.log.JsonLogEncoder}, which Logback loads because {@code treegame-logback.xml}
 * names it. The package is internal.
 */
@NullMarked
package io.treegame.log;

import org.jspecify.annotations.NullMarked;
