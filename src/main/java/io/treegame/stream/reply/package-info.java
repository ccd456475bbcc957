/** Sends a copy of a result to the topic that its query names. */
@NullMarked
package io.treegame.stream.reply;

import org.jspecify.annotations.NullMarked;
