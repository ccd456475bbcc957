/**
 * Runs one worker: a thread with its own consumer and producer, which polls, processes and commits
 * in a loop. It also decides where each partition is read from, and recovers from failures and
 * rebalances. Start reading at {@link io.treegame.stream.worker.Worker}, whose comment gives the
 * rules that make the job exactly-once. The package is internal.
 */
@NullMarked
package io.treegame.stream.worker;

import org.jspecify.annotations.NullMarked;
