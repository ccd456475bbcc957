/** Internal. What a format implements: a decoder with its cursor, and an encoder. */
@NullMarked
package io.treegame.format.spi;

import org.jspecify.annotations.NullMarked;
