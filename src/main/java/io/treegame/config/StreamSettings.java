package io.treegame.config;

import io.treegame.format.Format;
import io.treegame.query.QuerySettings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The checked settings of the stream job, apart from those of the Kafka clients. */
public record StreamSettings(
    Topics topics,
    ReplyTopics replyTopics,
    String group,
    Guarantee guarantee,
    MarkerCheck markerCheck,
    StartFrom startFrom,
    boolean startFromIsGiven,
    String instanceId,
    int workers,
    Duration commitInterval,
    boolean commitIntervalIsFixed,
    QuerySettings query,
    List<String> dropHeaders,
    Optional<Format> inputFormat,
    Format outputFormat,
    Optional<RegistrySettings> registry,
    int createPartitions,
    boolean createTopics,
    boolean untilEnd) {

  public StreamSettings {
    if (group.isBlank()) {
      throw new InvalidSettingException("group is empty");
    }
    if (outputFormat.needsRegistry() && registry.isEmpty()) {
      throw new InvalidSettingException(
          "output.format=" + outputFormat + " needs a schema registry; set schema.registry.url");
    }
  }

  public static StreamSettings from(Settings settings, boolean createTopics, boolean untilEnd) {
    String instanceId = settings.get(Settings.INSTANCE_ID);
    Topics topics = Topics.from(settings);
    return new StreamSettings(
        topics,
        new ReplyTopics(settings.get(Settings.REPLY_TOPICS), topics),
        settings.get(Settings.GROUP),
        settings.get(Settings.GUARANTEE),
        settings.get(Settings.MARKER_CHECK),
        settings.get(Settings.START_FROM),
        settings.isGiven(Settings.START_FROM),
        instanceId.isEmpty() ? UUID.randomUUID().toString().substring(24) : instanceId,
        settings.get(Settings.WORKERS),
        Duration.ofMillis(settings.get(Settings.COMMIT_INTERVAL_MS)),
        settings.isGiven(Settings.COMMIT_INTERVAL_MS),
        Settings.forQueries(settings::get),
        settings.get(Settings.OUTPUT_DROP_HEADERS),
        Format.withBareValues().stream()
            .filter(format -> format.name().equals(settings.get(Settings.INPUT_FORMAT)))
            .findFirst(),
        settings.get(Settings.OUTPUT_FORMAT),
        settings.get(Settings.REGISTRY_URL).isEmpty()
            ? Optional.empty()
            : Optional.of(RegistrySettings.from(settings)),
        settings.get(Settings.CREATE_PARTITIONS),
        createTopics,
        untilEnd);
  }

  /** The ids start with the group's name, so that one prefixed ACL covers them all. */
  public String transactionalId(int worker) {
    return group + "-" + instanceId + "-" + worker;
  }
}
