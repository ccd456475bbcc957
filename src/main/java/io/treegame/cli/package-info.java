/** Internal. Flags, settings, wiring and exit codes. */
@NullMarked
package io.treegame.cli;

import org.jspecify.annotations.NullMarked;
