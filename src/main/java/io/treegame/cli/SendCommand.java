package io.treegame.cli;

import io.treegame.batch.Inputs;
import io.treegame.batch.ProgressDisplay;
import io.treegame.config.InvalidSettingException;
import io.treegame.config.Setting;
import io.treegame.config.Settings;
import io.treegame.kafka.KafkaSettings;
import io.treegame.kafka.TopicWriter;
import io.treegame.query.Field;
import io.treegame.query.QuerySettings;
import io.treegame.send.QueryPreparer;
import io.treegame.send.SendJob;
import io.treegame.send.SendReport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "send",
    description = "Puts the queries in files or standard input on the input topic, keyed by id.",
    footer = {
      "  treegame send queries.jsonl --bootstrap-server localhost:9092",
      "  treegame send games.csv.gz --batch 500 --keep player",
      "",
      "--query-path, --layout and --rules describe the files: each query is taken out",
      "of its wrapper, and gets the layout and rules if it names none. The setting",
      "query.path describes the topic, so with it each line is sent as it is. --keep",
      "carries CSV columns to the topic; the job's query.keep copies them to results."
    },
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Every query was sent. The job may still reject it.",
      "1:A line held no query, or was too large. The others were sent.",
      "2:A flag or setting is wrong, or a file cannot be opened.",
      "3:The run could not finish, for example because the topic does not exist."
    })
final class SendCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      description =
          "Files or folders of queries, in any format that solve reads. With no file, or with -,"
              + " reads standard input.")
  private List<String> files = new ArrayList<>();

  @Option(
      names = "--batch",
      paramLabel = "N",
      description =
          "Pack up to N queries into each record, as a JSON array with no key. A batch is cut short"
              + " if it or its results would come near 1 MB, or if the input is slow.")
  private @Nullable Integer batchSize;

  @SuppressWarnings("UnusedVariable")
  @Mixin
  private IgnoredStreamFlags ignored = new IgnoredStreamFlags();

  @SuppressWarnings("UnusedVariable")
  @Option(names = "--from", hidden = true)
  private List<String> ignoredFrom = new ArrayList<>();

  @Mixin
  private SettingFlags flags =
      ClusterFlags.create()
          .add("--query-max-bytes", Settings.QUERY_MAX_BYTES)
          .add("--strict", Settings.QUERY_STRICT)
          .add("--keep", Settings.QUERY_KEEP);

  // These describe the files, whereas the settings of the same names describe the topic.
  @Mixin
  private SettingFlags fileFlags =
      new SettingFlags()
          .add("--query-path", Settings.QUERY_PATH)
          .add("--layout", Settings.QUERY_LAYOUT)
          .add("--rules", Settings.QUERY_RULES);

  @Mixin private InputOptions inputOptions = new InputOptions();

  @Mixin private SettingSources sources = new SettingSources();

  @Override
  public Integer call() throws IOException {
    if (batchSize != null) {
      Flags.requireRange("--batch", batchSize, 1, Long.MAX_VALUE);
    }
    Settings settings = sources.load(flags);
    String topic = settings.topicForJson();
    QuerySettings query = Settings.forQueries(settings::get);
    QuerySettings ofFiles =
        query
            .withPath(ofFiles(Settings.QUERY_PATH, settings))
            .withDefaults(
                ofFiles(Settings.QUERY_LAYOUT, settings), ofFiles(Settings.QUERY_RULES, settings));
    QueryPreparer preparer = preparer(query, ofFiles);
    KafkaSettings kafka = KafkaSettings.from(settings);
    ProgressDisplay display = new ProgressDisplay("sending", Exit::tell);
    Inputs inputs = inputOptions.open(files, ofFiles, false, display::tell);
    SendReport report = new SendReport(display::tell);
    TopicWriter writer = TopicWriter.open(kafka, topic);
    try (writer) {
      if (inputs.includeStandardInput() && Flags.isTerminal(0)) {
        Exit.tell(InputOptions.PROMPT);
      } else if (Flags.isTerminal(2)) {
        display.startBar(inputs.progress());
      } else {
        display.startLog(inputs.progress());
      }
      new SendJob(preparer, writer, report, batchSize, query.maxBytes()).run(inputs);
    } finally {
      display.end();
      InputOptions.warnOfNeverKept(preparer.neverKept());
      display.tell(report.summary(topic));
    }
    return report.hasFailures() ? Exit.REJECTED : Exit.DONE;
  }

  private <T> T ofFiles(Setting<T> setting, Settings ofTopic) {
    return fileFlags.given().containsKey(setting.key())
        ? fileFlags.get(setting)
        : ofTopic.get(setting);
  }

  private QueryPreparer preparer(QuerySettings ofTopic, QuerySettings ofFiles) {
    if (ofTopic.path().isEmpty()) {
      Map<Field, Enum<?>> defaults = new EnumMap<>(Field.class);
      if (fileFlags.given().containsKey(Settings.QUERY_LAYOUT.key())) {
        defaults.put(Field.LAYOUT, fileFlags.get(Settings.QUERY_LAYOUT));
      }
      if (fileFlags.given().containsKey(Settings.QUERY_RULES.key())) {
        defaults.put(Field.RULES, fileFlags.get(Settings.QUERY_RULES));
      }
      return new QueryPreparer(ofFiles, false, defaults, Exit::reportBug);
    }
    if (!fileFlags.given().isEmpty()) {
      throw new InvalidSettingException(
          "--query-path, --layout and --rules change what is sent, but the setting query.path says"
              + " that the job expects each line as it is; remove the flag, or add --set"
              + " query.path= if the job takes bare queries");
    }

    return new QueryPreparer(ofFiles, true, Map.of(), Exit::reportBug);
  }
}
