/**
 * Internal. Compares the queries on the input topic with the results on the output topic. {@link
 * io.treegame.audit.Audit} does so for every record, and {@link io.treegame.audit.Search}, which is
 * the command {@code find}, for those that a user looks for. Start reading at {@code Audit}; both
 * get each record's status from {@code Ledger}.
 */
@NullMarked
package io.treegame.audit;

import org.jspecify.annotations.NullMarked;
