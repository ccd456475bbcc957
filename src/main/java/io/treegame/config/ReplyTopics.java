package io.treegame.config;

import io.treegame.output.UserText;
import java.util.ArrayList;
import java.util.List;

/** The topics that callers may name for their replies. */
public final class ReplyTopics {
  private final List<String> patterns;
  private final List<String> ofTheJob;

  /** Takes the entries of {@code reply.topics}, where a trailing * stands for any text. */
  public ReplyTopics(List<String> patterns, Topics job) {
    this.patterns = patterns;
    ofTheJob = new ArrayList<>(job.all());
    ofTheJob.add(job.receipts());
    for (String pattern : patterns) {
      String has = "reply.topics has '" + UserText.printable(pattern) + "', ";
      if (!isValid(pattern.replaceFirst("\\*$", "x"))) {
        throw new InvalidSettingException(
            has
                + "but takes names of letters, digits, '.', '-' and '_', which may end in * and"
                + " may not start with _");
      }
      if (ofTheJob.contains(pattern)) {
        throw new InvalidSettingException(
            has + "which is one of the job's own topics; give replies a topic of their own");
      }
    }
  }

  public List<String> patterns() {
    return patterns;
  }

  public boolean isEmpty() {
    return patterns.isEmpty();
  }

  /**
   * Returns whether replies may go to this topic. The name comes from a caller, and may be any
   * text.
   */
  public boolean allows(String topic) {
    return patterns.stream().anyMatch(pattern -> allows(pattern, topic));
  }

  /** Returns the reason for a name that {@link #allows(String)} has refused. */
  public String whyNot(String topic) {
    if (ofTheJob.contains(topic)) {
      return "it is one of the job's own topics, which never take replies";
    }
    return isValid(topic)
        ? "reply.topics does not allow it"
        : "it is not a valid name, or starts with _ as internal topics do";
  }

  /** Returns whether this one of the {@link #patterns} allows the topic. */
  public boolean allows(String pattern, String topic) {
    boolean matches =
        pattern.endsWith("*")
            ? topic.regionMatches(0, pattern, 0, pattern.length() - 1)
            : topic.equals(pattern);
    return matches && !ofTheJob.contains(topic) && isValid(topic);
  }

  /** A leading _ marks the internal topics of Kafka and of schema registries. */
  private static boolean isValid(String name) {
    return !name.startsWith("_") && ValueType.TOPIC_NAME.matcher(name).matches();
  }
}
