package io.treegame.cli;

import io.treegame.batch.Destination;
import io.treegame.demo.Generator;
import io.treegame.demo.Pace;
import io.treegame.demo.QuerySender;
import io.treegame.demo.Shape;
import io.treegame.query.Output;
import io.treegame.stream.InvalidSettingException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "generate",
    description = {
      "Writes seeded, legal queries to standard output or a topic.",
      "Any of --bootstrap-server, --topic, --config and --set chooses the topic."
    },
    footer = {
      "  treegame generate --count 1000 --nodes 99 > queries.jsonl",
      "  treegame generate --bootstrap-server localhost:9092 --rate 500"
    })
final class GenerateCommand implements Callable<Integer> {
  @Option(names = "--count", paramLabel = "N", description = "Default: 10, or no end with --rate.")
  private @Nullable Long count;

  @Option(names = "--nodes", paramLabel = "N", description = "In each tree; odd. Default: 11.")
  private int nodes = 11;

  @Option(
      names = "--shape",
      paramLabel = "SHAPE",
      description = "random (the default), complete or path.")
  private Shape shape = Shape.RANDOM;

  @Option(names = "--seed", paramLabel = "N", description = "Default: 1.")
  private long seed = 1;

  @Option(names = "--rate", paramLabel = "N", description = "Queries a second. Default: no limit.")
  private double rate = Double.POSITIVE_INFINITY;

  @Option(
      names = "--bootstrap-server",
      paramLabel = "HOST:PORT",
      description = "Default: localhost:9092.")
  private @Nullable String bootstrapServer;

  @Option(names = "--topic", paramLabel = "TOPIC", description = "Default: treegame-queries.")
  private @Nullable String topic;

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
    Generator generator = new Generator(nodes, shape, seed);
    if (bootstrapServer == null && topic == null && !sources.areGiven()) {
      print(generator, total);
    } else {
      send(generator, total);
    }
    return Exit.DONE;
  }

  private void print(Generator generator, long total) throws IOException, InterruptedException {
    Destination destination = Destination.standardOutput();
    Pace pace = new Pace(rate);
    Output lines = new Output();
    for (long made = 1; made <= total; made++) {
      pace.awaitNext();
      lines.add(generator.next()).add('\n');
      if (made == total || Double.isFinite(rate) || lines.length() > 1 << 16) {
        destination.write(lines);
        lines.cutTo(0);
      }
    }
  }

  private void send(Generator generator, long total) throws InterruptedException {
    Map<String, @Nullable String> flags = new HashMap<>();
    flags.put("kafka.bootstrap.servers", bootstrapServer);
    flags.put("input.topic", topic);
    Settings settings = sources.load(flags);
    String target = settings.text("input.topic");
    try (QuerySender sender = new QuerySender(settings.kafka(), target)) {
      sender.send(generator, total, new Pace(rate));
      sender.flush();
    }
    Exit.tell(String.format(Locale.ROOT, "sent %,d queries to %s", total, target));
  }
}
