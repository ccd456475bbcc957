package io.treegame.http;

import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/**
 * What the status page shows that is not a metric.
 *
 * @param rejections the latest ones, as records whose components become JSON fields
 */
public record JobInfo(
    String version,
    String commit,
    String group,
    String inputTopic,
    String outputTopic,
    String dlqTopic,
    List<? extends Record> rejections) {

  String toJson() {
    return JsonMapper.shared().writeValueAsString(this);
  }
}
