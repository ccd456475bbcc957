package io.treegame.stream.reply;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The replies that no partition can take now. Each waits for a lookup of its topic, after which it
 * is tried again. One lookup is under way at a time, for any number of topics.
 */
final class WaitingReplies {
  /** Not yet looked up. Their topics may well be healthy, so the worker waits for them. */
  private final Deque<Reply> fresh = new ArrayDeque<>();

  private final Deque<Reply> inLookup = new ArrayDeque<>();

  /** Tried before. They hold nothing up. */
  private final Deque<Reply> deferred = new ArrayDeque<>();

  private long bytes;
  private boolean isLookingUp;
  private boolean lookupHasFresh;
  private boolean lookupIsSlow;

  void addFresh(Reply reply) {
    fresh.add(reply);
    bytes += reply.bytes;
  }

  void defer(Reply reply) {
    deferred.add(reply);
    bytes += reply.bytes;
  }

  /** Returns the topics to look up, or none if no lookup is to start now. */
  Set<String> startLookup(boolean withDeferred) {
    if (isLookingUp || (fresh.isEmpty() && (!withDeferred || deferred.isEmpty()))) {
      return Set.of();
    }
    isLookingUp = true;
    lookupHasFresh = !fresh.isEmpty();
    if (withDeferred) {
      inLookup.addAll(deferred);
      deferred.clear();
    }
    inLookup.addAll(fresh);
    fresh.clear();
    return inLookup.stream().map(reply -> reply.topic).collect(Collectors.toSet());
  }

  /** Removes and returns the replies whose topics were looked up. */
  List<Reply> endLookup() {
    List<Reply> replies = new ArrayList<>(inLookup);
    replies.forEach(reply -> bytes -= reply.bytes);
    inLookup.clear();
    isLookingUp = false;
    lookupHasFresh = false;
    lookupIsSlow = false;
    return replies;
  }

  boolean awaitsLookup() {
    return !lookupIsSlow && (lookupHasFresh || !fresh.isEmpty());
  }

  /** Call this when the worker stops waiting, so that it waits only once for a silent broker. */
  void onWaitEnded() {
    lookupIsSlow |= isLookingUp && awaitsLookup();
  }

  long bytes() {
    return bytes;
  }

  /** Removes replies for as long as the condition holds, roughly the oldest first. */
  void dropWhile(Predicate<Reply> condition, Consumer<Reply> onDropped) {
    for (Deque<Reply> queue : List.of(deferred, inLookup, fresh)) {
      while (!queue.isEmpty() && condition.test(queue.element())) {
        bytes -= queue.element().bytes;
        onDropped.accept(queue.remove());
      }
    }
  }
}
