package io.treegame.check;

import io.treegame.kafka.Permission;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.acl.AclOperation;

/** Judges one entry of reply.topics by the topics that it matches. */
final class ReplyChecks {
  private ReplyChecks() {}

  /** Takes descriptions that include the operations which the producer's user is allowed. */
  static Finding judge(String pattern, Collection<TopicDescription> topics) {
    if (topics.isEmpty()) {
      String none = "the producer's user sees no such topic";
      return pattern.endsWith("*")
          ? Finding.note(none + " yet")
          : Finding.warning(none + "; create it, and grant Write on it");
    }
    List<String> denied = names(topics, topic -> mayWrite(topic) == Permission.DENIED);
    if (!denied.isEmpty()) {
      return Finding.failure(
          "Write is denied on " + some(denied) + "; grant it to the producer's user");
    }
    List<String> leaderless =
        names(topics, topic -> TopicChecks.leaders(topic).level() != Finding.Level.OK);
    if (!leaderless.isEmpty()) {
      return Finding.failure(
          "a partition has no leader in "
              + some(leaderless)
              + "; start the brokers that hold the replicas");
    }
    String found =
        topics.size() == 1
            ? "1 topic has its leaders"
            : topics.size() + " topics have their leaders";
    return names(topics, topic -> mayWrite(topic) == Permission.UNKNOWN).isEmpty()
        ? Finding.ok(found + ", and Write is allowed")
        : Finding.note(found + "; the cluster does not tell whether Write is allowed");
  }

  private static Permission mayWrite(TopicDescription topic) {
    return Permission.of(AclOperation.WRITE, topic.authorizedOperations());
  }

  private static List<String> names(
      Collection<TopicDescription> topics, Predicate<TopicDescription> filter) {
    return topics.stream().filter(filter).map(TopicDescription::name).sorted().toList();
  }

  private static String some(List<String> names) {
    return names.size() == 1 ? names.get(0) : names.size() + " topics, such as " + names.get(0);
  }
}
