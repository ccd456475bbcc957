/**
 * Is the command line: it reads flags and settings, wires the other packages together, and turns
 * failures into messages and exit codes. Each command has one class, such as {@code StreamCommand},
 * which leaves the work to another package. Start reading at {@link io.treegame.cli.Main}. The
 * package is internal.
 */
@NullMarked
package io.treegame.cli;

import org.jspecify.annotations.NullMarked;
