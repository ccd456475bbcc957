package io.treegame.bench;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;

/** The programs that read queries from one topic and write to another, with one worker each. */
enum Contender {
  TREEGAME("treegame"),
  STREAMS("Kafka Streams"),
  CEILING("ceiling");

  final String label;

  Contender(String label) {
    this.label = label;
  }

  /** The output topic's name is also the group's. */
  Process start(String broker, String input, String output) throws IOException {
    List<String> command =
        switch (this) {
          case TREEGAME ->
              List.of(
                  Bench.LAUNCHER,
                  "stream",
                  "--bootstrap-server",
                  broker,
                  "--group",
                  output,
                  "--input-topic",
                  input,
                  "--output-topic",
                  output,
                  "--create-topics",
                  "--http-port=0");
          case STREAMS -> Bench.java(StreamsPeer.class, broker, output, input, output);
          case CEILING -> Bench.java(Ceiling.class, broker, output, input, output);
        };
    Redirect log = Redirect.appendTo(Bench.HOME.resolveSibling("contenders.log").toFile());
    return new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log).start();
  }
}
