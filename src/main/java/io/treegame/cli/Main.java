package io.treegame.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The program's entry point. */
@Command(
    name = "treegame",
    description = "Answers Binary Tree Coloring Game queries from Kafka topics, files or HTTP.",
    mixinStandardHelpOptions = true,
    versionProvider = Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExample:%n",
    footer = "  echo '[1,2,3,4,5,6,7,8,9,10,11] 11 3' | treegame solve")
@SuppressWarnings("NullAway.Init") // picocli fills the annotated fields.
public final class Main implements Callable<Integer> {
  @Spec private CommandSpec spec;

  private Main() {}

  public static void main(String[] args) {
    System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
    System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
    // The file is not named logback.xml, because it would then also configure logging for every
    // program that uses this jar as a library.
    System.getProperties().putIfAbsent("logback.configurationFile", "treegame-logback.xml");
    int code;
    try {
      code = run(args);
    } catch (Throwable failure) {
      code = Exit.after(failure);
    }
    Shutdown.exit(code);
  }

  @Override
  public Integer call() {
    spec.commandLine().usage(System.err);
    return Exit.WRONG_USE;
  }

  private static int run(String[] args) throws IOException {
    if (args.length > 0 && args[0].equals("solve")) {
      Logging.turnOff();
      List<String> files = List.of(args).subList(1, args.length);
      // Setting picocli up takes longer than answering a small file, so it is skipped if there is
      // no flag to parse. One query then takes 105 ms in place of 231, in a one-off comparison run
      // alternately.
      if (files.stream().noneMatch(argument -> argument.startsWith("-"))) {
        return SolveCommand.of(files).call();
      }
    }
    Map<String, Class<?>> commands = new LinkedHashMap<>();
    commands.put("demo", DemoCommand.class);
    commands.put("stream", StreamCommand.class);
    commands.put("check", CheckCommand.class);
    commands.put("solve", SolveCommand.class);
    commands.put("send", SendCommand.class);
    commands.put("serve", ServeCommand.class);
    commands.put("generate", GenerateCommand.class);
    commands.put("explain", ExplainCommand.class);
    commands.put("audit", AuditCommand.class);
    commands.put("find", FindCommand.class);
    commands.put("dlq", DlqCommand.class);
    // Register only the chosen command. This starts faster, and solve then loads no Kafka classes.
    Class<?> chosen = args.length == 0 ? null : commands.get(args[0]);
    CommandLine line = new CommandLine(new Main());
    for (Class<?> command : commands.values()) {
      if (chosen == null || chosen == command) {
        line.addSubcommand(command);
      }
    }
    // These two describe the other commands, so they are not in the map: they need them all.
    if (chosen == null) {
      line.addSubcommand(CompletionCommand.class).addSubcommand(HelpCommand.class);
    }
    return line.setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(Exit::afterWrongFlags)
        .setExecutionExceptionHandler((failure, command, parsed) -> Exit.after(failure))
        .execute(args);
  }
}
