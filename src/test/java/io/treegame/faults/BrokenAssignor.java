package io.treegame.faults;

import org.apache.kafka.clients.consumer.RangeAssignor;
import org.apache.kafka.common.Cluster;

/** A plug-in of the consumer that fails in a way that the job cannot know. */
public final class BrokenAssignor extends RangeAssignor {
  @Override
  public GroupAssignment assign(Cluster cluster, GroupSubscription subscriptions) {
    throw new IllegalStateException("the assignor is broken");
  }
}
