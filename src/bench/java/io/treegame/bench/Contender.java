package io.treegame.bench;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The programs that read queries from one topic and write to another, all with the same heap. */
enum Contender {
  TREEGAME("treegame"),
  UNCHECKED("treegame, marker.check=off"),
  BASELINE("another build of treegame"),
  TEXTBOOK("Kafka Streams, textbook solver"),
  CORE("Kafka Streams, treegame's core"),
  CEILING("a loop that solves nothing");

  private static final String HEAP = "-Xmx256m";

  final String label;

  Contender(String label) {
    this.label = label;
  }

  /** Returns its name in -Dbench.programs. */
  String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * Starts the program. The output topic's name also serves as its consumer group id. Only treegame
   * takes the arguments, and those of -Dbench.args and -Dbench.jvm.
   */
  Process start(String broker, String input, String output, Format format, List<String> arguments)
      throws IOException {
    ProcessBuilder builder =
        switch (this) {
          case TREEGAME -> treegame(Bench.LAUNCHER, broker, input, output, arguments);
          case UNCHECKED ->
              treegame(
                  Bench.LAUNCHER,
                  broker,
                  input,
                  output,
                  Stream.concat(arguments.stream(), Stream.of("--set=marker.check=off")).toList());
          case BASELINE ->
              treegame(Bench.BASELINE + "/bin/treegame", broker, input, output, arguments);
          case TEXTBOOK, CORE ->
              java(StreamsPeer.class, broker, output, input, output, name(), format.name());
          case CEILING -> java(Ceiling.class, broker, output, input, output);
        };
    return builder
        .redirectErrorStream(true)
        .redirectOutput(Redirect.appendTo(Bench.LOG.toFile()))
        .start();
  }

  private static ProcessBuilder treegame(
      String launcher, String broker, String input, String output, List<String> arguments) {
    List<String> command = new ArrayList<>(List.of(launcher, "stream", "--http-port=0"));
    command.addAll(List.of("--bootstrap-server", broker, "--group", output, "--create-topics"));
    command.addAll(List.of("--input-topic", input, "--output-topic", output));
    command.addAll(arguments);
    command.addAll(Bench.list("bench.args", " +"));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("JAVA_OPTS", HEAP + " " + System.getProperty("bench.jvm", ""));
    return builder;
  }

  private static ProcessBuilder java(Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>(Bench.java(main, arguments));
    command.addAll(1, List.of(HEAP, "-XX:+ExitOnOutOfMemoryError"));
    command.add(1, "-Dbench.peer.fetch=" + System.getProperty("bench.peer.fetch", ""));
    return new ProcessBuilder(command);
  }
}
