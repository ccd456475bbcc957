/**
 * Sends a reply, which is a copy of a result, to the topic that the query's headers name, so that a
 * caller need not read everyone's results. Replies leave at once and outside the transaction, so
 * they may repeat. Most of the code keeps one caller's broken topic from holding up the others.
 * Start reading at {@link io.treegame.stream.reply.ReplySender}. The package is internal.
 */
@NullMarked
package io.treegame.stream.reply;

import org.jspecify.annotations.NullMarked;
