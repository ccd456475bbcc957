/**
 * Internal. Watches the cluster beside the workers: topics, lag, hanging transactions and quotas.
 */
@NullMarked
package io.treegame.stream.monitor;

import org.jspecify.annotations.NullMarked;
