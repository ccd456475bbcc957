package io.treegame.stream.reply;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The replies that no partition can take now. Each waits for a lookup of its topic, after which it
 * is tried again. One lookup is under way at a time, for any number of topics.
 *
 * <p>An <i>awaited</i> reply may well have a healthy topic, so it holds the commit and is never
 * dropped. A <i>deferred</i> one is known to have no healthy partition, so it holds nothing up, and
 * is dropped when it is too old or there are too many.
 */
final class WaitingReplies {
  private final Deque<Reply> awaited = new ArrayDeque<>();
  private final Deque<Reply> deferred = new ArrayDeque<>();
  private long awaitedBytes;
  private long deferredBytes;

  private boolean isLookingUp;
  private int awaitedInLookup;
  private boolean lookupHasDeferred;

  void addAwaited(Reply reply) {
    awaited.add(reply);
    awaitedBytes += reply.bytes;
  }

  void defer(Reply reply) {
    deferred.add(reply);
    deferredBytes += reply.bytes;
  }

  /** Returns the topics to look up, or none if no lookup is to start now. */
  Set<String> startLookup(boolean withDeferred) {
    if (isLookingUp || (awaited.isEmpty() && (!withDeferred || deferred.isEmpty()))) {
      return Set.of();
    }
    isLookingUp = true;
    awaitedInLookup = awaited.size();
    lookupHasDeferred = withDeferred;
    Set<String> topics = new HashSet<>();
    awaited.forEach(reply -> topics.add(reply.topic));
    if (withDeferred) {
      deferred.forEach(reply -> topics.add(reply.topic));
    }
    return topics;
  }

  /** Removes and returns the replies that the lookup was for. */
  List<Reply> endLookup() {
    List<Reply> replies = new ArrayList<>();
    dropDeferredWhile(any -> lookupHasDeferred, replies::add);
    for (; awaitedInLookup > 0; awaitedInLookup--) {
      awaitedBytes -= awaited.element().bytes;
      replies.add(awaited.remove());
    }
    isLookingUp = false;
    lookupHasDeferred = false;
    return replies;
  }

  /** Removes and returns all replies, and forgets the lookup. */
  List<Reply> removeAll() {
    awaitedInLookup = awaited.size();
    lookupHasDeferred = true;
    return endLookup();
  }

  long awaitedBytes() {
    return awaitedBytes;
  }

  long deferredBytes() {
    return deferredBytes;
  }

  /** Removes deferred replies for as long as the condition holds, roughly the oldest first. */
  void dropDeferredWhile(Predicate<Reply> condition, Consumer<Reply> onDropped) {
    while (!deferred.isEmpty() && condition.test(deferred.element())) {
      deferredBytes -= deferred.element().bytes;
      onDropped.accept(deferred.remove());
    }
  }
}
