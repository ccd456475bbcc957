package io.treegame.stream.reply;

import java.util.Locale;

/** How a reply ends. */
enum ReplyResult {
  SENT,
  /** The headers name a topic outside {@code reply.topics}, or are malformed. */
  NOT_ALLOWED,
  /** The topic or the partition does not exist. */
  MISSING,
  /** The broker has refused the reply, or has not taken it in time. */
  FAILED;

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
