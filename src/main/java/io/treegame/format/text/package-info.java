/**
 * Reads queries as people type or paste them, such as {@code root = [1,2,3], x = 2}. It also has
 * the fast reader for lists of numbers, {@link io.treegame.format.text.EntryScanner}, which JSON
 * uses too. Start at {@link io.treegame.format.text.TextCursor}. The package is internal.
 */
@NullMarked
package io.treegame.format.text;

import org.jspecify.annotations.NullMarked;
