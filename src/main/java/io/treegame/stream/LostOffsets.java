package io.treegame.stream;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Goes on when the offset to be read next is no longer in the log, and reports the gap. */
final class LostOffsets {
  private static final Logger LOG = LoggerFactory.getLogger(LostOffsets.class);

  private final Clients clients;
  private final Transaction transaction;

  LostOffsets(Clients clients, Transaction transaction) {
    this.clients = clients;
    this.transaction = transaction;
  }

  void skip(OffsetOutOfRangeException gone) {
    Map<TopicPartition, OffsetAndMetadata> divergence =
        gone instanceof LogTruncationException truncation
            ? truncation.divergentOffsets()
            : Map.of();
    gone.offsetOutOfRangePartitions()
        .forEach(
            (partition, wanted) -> {
              OffsetAndMetadata lastShared = divergence.get(partition);
              if (lastShared == null) {
                clients.startAtEarliest(List.of(partition));
              } else {
                clients.consumer().seek(partition, lastShared);
              }
              resume(partition, wanted, clients.consumer().position(partition));
            });
  }

  private void resume(TopicPartition partition, long wanted, long found) {
    if (found > wanted) {
      LOG.warn(
          "{}: offsets {} to {} fell out of retention unanswered; going on from the earliest"
              + " record",
          partition,
          wanted,
          found - 1);
      transaction.tally().skippedOffsets += found - wanted;
    } else {
      LOG.warn(
          "{}: offset {} is gone, as the log was truncated or made anew; going on from offset {}",
          partition,
          wanted,
          found);
    }
    transaction.advance(partition, new OffsetAndMetadata(found));
  }
}
