package io.treegame.batch;

import io.treegame.batch.read.Chunk;
import io.treegame.batch.read.Input;
import io.treegame.batch.read.InputFormat;
import io.treegame.output.UserText;
import io.treegame.query.Field;
import io.treegame.query.QuerySettings;
import io.treegame.query.Source;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** The inputs of one command, and how they are read. */
public final class Inputs {
  private final Listing listing;
  private final Options options;
  private final Consumer<String> warnings;
  private final Progress progress;

  /**
   * How to read the inputs.
   *
   * @param withSource whether every answer names its file and line
   * @param isTyped whether standard input is a terminal
   */
  public record Options(
      InputFormat format, QuerySettings settings, boolean withSource, boolean isTyped) {}

  /** Lists the folders, and checks that every file can be read. No name means standard input. */
  public Inputs(List<String> names, Options options, Consumer<String> warnings) throws IOException {
    String standard = InputFile.STANDARD_INPUT;
    if (names.indexOf(standard) != names.lastIndexOf(standard)) {
      throw new UnusableFileException("- comes twice, but standard input can be read only once");
    }
    this.options = options;
    this.warnings = warnings;
    listing = new Listing(names.isEmpty() ? List.of(standard) : names, this::warn);
    progress = new Progress(listing.files());
    for (InputFile file : listing.files()) {
      requireNoOtherDefault(file, Field.LAYOUT, options.settings.layout());
      requireNoOtherDefault(file, Field.RULES, options.settings.rules());
    }
    // If the log were an input, each warning about one of its lines would add another line to read.
    if (listing.includes(Path.of("/dev/stderr"))) {
      throw new UnusableFileException("standard error is also an input; write to another file");
    }
  }

  /** Returns whether an input is a pipe or a terminal, whose end depends on another process. */
  public boolean includePipe() {
    return files().stream().anyMatch(InputFile::isPipe);
  }

  public boolean includeStandardInput() {
    return files().stream().anyMatch(InputFile::isStandardInput);
  }

  public Progress progress() {
    return progress;
  }

  List<InputFile> files() {
    return listing.files();
  }

  Listing listing() {
    return listing;
  }

  Options options() {
    return options;
  }

  void warn(String message) {
    warnings.accept(UserText.printable(message));
  }

  void warnOfNoQuery(InputFile file) {
    warn("found no query in " + file.shownName());
  }

  Reading open(InputFile file) throws UnreadableInputException {
    try {
      return new Reading(file);
    } catch (IOException failure) {
      throw new UnreadableInputException(file, failure);
    }
  }

  /**
   * Refuses a file under a folder such as {@code layout=heap}, unless the setting says the same.
   * Spark and Hive move the column by which they partition out of the rows and into the folder's
   * name. The rows would then be read with the default layout or rules, and get wrong answers.
   */
  private static void requireNoOtherDefault(InputFile file, Field field, Enum<?> setting)
      throws UnusableFileException {
    for (Path name : file.path()) {
      String[] parts = name.toString().split("=", 2);
      boolean isField = parts.length == 2 && Field.named(parts[0]) == field;
      Enum<?> choice = isField ? field.choiceNamed(parts[1]) : null;
      if (choice != null && choice != setting) {
        throw new UnusableFileException(
            "%s is in the folder %s, but a folder's name sets no field; give that folder by itself, with --%s %s"
                .formatted(file.name(), name, field.label(), parts[1]));
      }
    }
  }

  /** An open input. It closes itself at its end, and after a failure. */
  final class Reading {
    final Input input;
    private final InputFile file;
    private final Source source;

    private Reading(InputFile file) throws IOException {
      this.file = file;
      source =
          options.withSource ? Source.namedFile(file.shownName()) : Source.file(file.shownName());
      // The stream is not wrapped, because Parquet seeks through its channel.
      FileInputStream stream =
          file.isStandardInput()
              ? new FileInputStream(FileDescriptor.in)
              : new FileInputStream(file.name());
      boolean typed = options.isTyped && file.isStandardInput();
      input = new Input(stream, options.format, options.settings, typed);
      progress.start(input);
    }

    /** Puts the next queries, if any, into the chunk. Returns false if no more can follow. */
    boolean fill(Chunk chunk) throws UnreadableInputException {
      boolean more = false;
      try {
        try {
          chunk.reset(source);
          more = input.fill(chunk);
          progress.addQueries(chunk.count());
          return more;
        } finally {
          if (!more) {
            progress.end(file, input);
            input.close();
          }
        }
      } catch (IOException failure) {
        throw new UnreadableInputException(file, failure);
      }
    }
  }
}
