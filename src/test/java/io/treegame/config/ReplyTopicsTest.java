package io.treegame.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplyTopicsTest {
  private static final Topics JOB = new Topics("in", "out", "dlq");

  @Test
  void aNameMatchesExactlyAndAStarMatchesAnyEnd() {
    var topics = new ReplyTopics(List.of("a.reply", "team-*"), JOB);
    assertThat(List.of("a.reply", "team-", "team-b")).allMatch(topics::allows);
    assertThat(List.of("a.reply2", "aXreply", "team", "my-team-b")).noneMatch(topics::allows);
  }

  @Test
  void noPatternReachesTheJobsTopicsOrInternalOnesOrWhatIsNoName() {
    var topics = new ReplyTopics(List.of("*"), JOB);
    assertThat(List.of("in.reply", "x".repeat(249))).allMatch(topics::allows);
    assertThat(List.of("in", "out", "dlq", "in-replays", "__consumer_offsets", "_schemas"))
        .noneMatch(topics::allows);
    assertThat(List.of("", ".", "..", "a b", "a\n", "*", "é", "x".repeat(250)))
        .noneMatch(topics::allows);
  }

  @Test
  void theSettingIsBlamedOnlyIfChangingItWouldHelp() {
    var topics = new ReplyTopics(List.of("team-*"), JOB);
    assertThat(topics.whyNot("other")).contains("reply.topics");
    assertThat(topics.whyNot("out")).contains("the job's own topics");
    assertThat(topics.whyNot("team- b")).contains("not a valid name");
  }

  @ParameterizedTest
  @ValueSource(strings = {"*.reply", "a*b", "a**", "a b", "..", "__*", "out", "in-replays"})
  void anEntryThatCannotWorkIsRefused(String entry) {
    assertThatThrownBy(() -> new ReplyTopics(List.of("fine", entry), JOB))
        .isInstanceOf(InvalidSettingException.class)
        .hasMessageStartingWith("reply.topics has '" + entry + "'");
  }
}
