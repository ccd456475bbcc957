/**
 * Internal. What a query means: its draft, the rules that it must meet, and its outcome. It knows
 * no format.
 */
@NullMarked
package io.treegame.query;

import org.jspecify.annotations.NullMarked;
