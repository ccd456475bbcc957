package io.treegame.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.treegame.batch.read.InputFormat;
import io.treegame.query.QuerySettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Runs the batch job within the test's process, on files in a folder. */
final class Runs {
  static final String QUERY = "{\"root\":[1,2,3],\"x\":2}\n";

  final Path home;
  final List<String> warnings = new ArrayList<>();
  QuerySettings settings = QuerySettings.DEFAULT;
  InputFormat inputFormat = InputFormat.AUTO;
  Format format = Format.JSON;
  boolean withSource;
  boolean withTurn;
  String version = "1";
  int threads = 4;

  Runs(Path home) {
    this.home = home;
  }

  Path write(String name, String content) throws IOException {
    Files.createDirectories(home.resolve(name).getParent());
    return Files.writeString(home.resolve(name), content);
  }

  void link(String name, String target) throws IOException {
    Files.createDirectories(home.resolve(name).getParent());
    Files.createSymbolicLink(home.resolve(name), home.resolve(target));
  }

  Inputs inputs(String... names) throws IOException {
    warnings.clear();
    return new Inputs(
        Stream.of(names).map(name -> home.resolve(name).toString()).toList(),
        new Inputs.Options(inputFormat, settings, withSource, false),
        warnings::add);
  }

  OutputFolder open(String folder, Inputs inputs) throws IOException {
    return OutputFolder.open(home.resolve(folder), inputs, format, withTurn, version);
  }

  BatchSummary toFolder(String folder, String... names) throws IOException {
    Inputs inputs = inputs(names);
    return run(inputs, open(folder, inputs));
  }

  BatchSummary toFile(String file, String... names) throws IOException {
    Inputs inputs = inputs(names);
    try (Destination destination = Destination.open(home.resolve(file), inputs)) {
      ResultWriter writer = format.writer(withTurn, withSource, settings.keep());
      return run(inputs, new SingleOutput(destination, writer));
    }
  }

  private BatchSummary run(Inputs inputs, Output output) throws IOException {
    try (output) {
      BatchSummary summary = new BatchJob(inputs, output, Throwable::printStackTrace).run(threads);
      output.complete();
      return summary;
    }
  }

  /** Returns the bytes of each file under a folder, and lists each folder with a final slash. */
  static Map<String, String> contentOf(Path folder) throws IOException {
    Map<String, String> content = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.skip(1).toList()) {
        boolean isFile = Files.isRegularFile(path);
        content.put(
            folder.relativize(path) + (isFile ? "" : "/"),
            isFile ? Files.readString(path, ISO_8859_1) : "");
      }
    }
    return content;
  }
}
