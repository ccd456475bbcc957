package io.treegame.cli;

import io.treegame.batch.Destination;
import io.treegame.config.InvalidSettingException;
import io.treegame.config.Settings;
import io.treegame.generate.Pace;
import io.treegame.generate.QueryGenerator;
import io.treegame.generate.TreeShape;
import io.treegame.kafka.KafkaSettings;
import io.treegame.kafka.TopicWriter;
import io.treegame.output.ByteBuilder;
import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "generate",
    description = {
      "Writes valid random queries to standard output or to a Kafka topic.",
      "They go to Kafka if --bootstrap-server, --topic, --config or --set is given."
    },
    footer = {
      "  treegame generate --count 1000 --nodes 99 > queries.jsonl",
      "  treegame generate --bootstrap-server localhost:9092 --rate 500"
    })
final class GenerateCommand implements Callable<Integer> {
  @Option(
      names = "--count",
      paramLabel = "N",
      description = "How many queries to write. Default: 10, or no limit with --rate.")
  private @Nullable Long count;

  @Option(
      names = "--nodes",
      paramLabel = "N",
      description = "The number of nodes in each tree, which must be odd. Default: 11.")
  private int nodes = 11;

  @Option(
      names = "--shape",
      paramLabel = "SHAPE",
      description = "The shape of the trees: random, complete or path. Default: random.")
  private TreeShape shape = TreeShape.RANDOM;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description =
          "The seed of the random generator. The same seed always gives the same queries."
              + " Default: 1.")
  private long seed = 1;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "How many queries to write per second. Default: no limit.")
  private double rate = Double.POSITIVE_INFINITY;

  @Mixin
  private SettingFlags flags =
      new SettingFlags()
          .add("--bootstrap-server", Settings.BOOTSTRAP_SERVERS)
          .add("--topic", Settings.INPUT_TOPIC);

  @Mixin private SettingSources sources = new SettingSources();

  @Override
  public Integer call() throws IOException, InterruptedException {
    long total = count != null ? count : Double.isFinite(rate) ? Long.MAX_VALUE : 10;
    Flags.requireRange("--count", total, 0, Long.MAX_VALUE);
    Flags.requireRange("--nodes", nodes, 1, 99_999_999);
    if (nodes % 2 == 0) {
      throw new InvalidSettingException("--nodes is " + nodes + ", but must be odd");
    }
    if (Double.isNaN(rate) || rate <= 0) {
      throw new InvalidSettingException("--rate is " + rate + ", but must be above 0");
    }
    QueryGenerator generator = new QueryGenerator(nodes, shape, seed);
    if (flags.given().isEmpty() && !sources.areGiven()) {
      print(generator, total);
    } else {
      send(generator, total);
    }
    return Exit.DONE;
  }

  private void print(QueryGenerator generator, long total)
      throws IOException, InterruptedException {
    Destination destination = Destination.standardOutput();
    Pace pace = new Pace(rate);
    ByteBuilder lines = new ByteBuilder();
    for (long made = 1; made <= total; made++) {
      pace.awaitNext();
      lines.add(generator.next()).add('\n');
      if (made == total || Double.isFinite(rate) || lines.length() > 1 << 16) {
        destination.write(lines);
        lines.cutTo(0);
      }
    }
  }

  private void send(QueryGenerator generator, long total) throws InterruptedException {
    Settings settings = sources.load(flags);
    String target = settings.topicForJson();
    try (TopicWriter writer = TopicWriter.open(KafkaSettings.from(settings), target)) {
      generator.sendTo(writer, total, new Pace(rate));
      writer.flush();
    }
    Exit.tell(String.format(Locale.ROOT, "sent %,d queries to %s", total, target));
  }
}
