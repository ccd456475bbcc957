/** Internal. The bounded web server, its metrics and probes, and the stream job's status page. */
@NullMarked
package io.treegame.http;

import org.jspecify.annotations.NullMarked;
