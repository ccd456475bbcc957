/**
 * Runs {@code demo}, which shows the stream job at work without a cluster. It starts a real Kafka
 * broker in a child process, sends queries, and checks that each got exactly one result. The
 * integration tests use that broker too. Start reading at {@link io.treegame.demo.Demo}. The
 * package is internal.
 */
@NullMarked
package io.treegame.demo;

import org.jspecify.annotations.NullMarked;
