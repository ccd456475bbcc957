/** The JSON format of the log. Only {@code treegame-logback.xml} refers to it. */
@NullMarked
package io.treegame.log;

import org.jspecify.annotations.NullMarked;
