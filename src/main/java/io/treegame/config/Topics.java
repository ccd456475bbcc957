package io.treegame.config;

import java.util.List;

/** The three topics of a stream job, which must all differ. */
public record Topics(String input, String output, String dlq) {
  public Topics {
    requireDifferent(
        "input.topic and output.topic",
        input,
        output,
        "the job would read its own results for ever");
    requireDifferent(
        "input.topic and dlq.topic",
        input,
        dlq,
        "the job would read its own dead letters for ever");
    requireDifferent(
        "output.topic and dlq.topic", output, dlq, "a rejected query would get two records there");
  }

  public static Topics from(Settings settings) {
    return new Topics(
        settings.get(Settings.INPUT_TOPIC),
        settings.get(Settings.OUTPUT_TOPIC),
        settings.get(Settings.DLQ_TOPIC));
  }

  /**
   * Returns the topic in which {@code dlq replay} records the dead letters that it has replayed.
   * The replay uses this name as its transactional id too.
   */
  public String receipts() {
    return input + "-replays";
  }

  public List<String> all() {
    return List.of(input, output, dlq);
  }

  private static void requireDifferent(String keys, String one, String other, String consequence) {
    if (one.equals(other)) {
      throw new InvalidSettingException(
          keys + " are both " + one + ", so " + consequence + "; give each a topic of its own");
    }
  }
}
