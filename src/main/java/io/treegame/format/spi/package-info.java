/**
 * The interfaces that a format implements, and the helpers that several formats share. They let the
 * rest of the program read a query and write a result without knowing the format. Start at {@link
 * io.treegame.format.spi.Cursor}, which shows any value as objects, lists and single values; a
 * {@link io.treegame.format.spi.Decoder} opens one on some bytes, and an {@link
 * io.treegame.format.spi.Encoder} writes results. The package is internal.
 */
@NullMarked
package io.treegame.format.spi;

import org.jspecify.annotations.NullMarked;
