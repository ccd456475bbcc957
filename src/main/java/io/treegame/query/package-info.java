/**
 * Checks a decoded query and answers it, without knowing which format it came in. The fields arrive
 * in a {@link io.treegame.query.Draft}, and leave as an {@link io.treegame.query.Outcome}, which is
 * an answer or a rejection. Every rule about fields, defaults and labels is here, so that all
 * formats share it. Start at {@link io.treegame.query.Solver}. The package is internal.
 */
@NullMarked
package io.treegame.query;

import org.jspecify.annotations.NullMarked;
