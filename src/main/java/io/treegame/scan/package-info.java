/**
 * Internal. Reads a job's topics back, and tells from the results which queries have been answered.
 * The commands {@code audit}, {@code find} and {@code dlq} use it, and so does a job that has to
 * find its place without committed offsets. Start reading at {@link io.treegame.scan.TopicScan},
 * and go on with {@code ResultIndex}.
 */
@NullMarked
package io.treegame.scan;

import org.jspecify.annotations.NullMarked;
