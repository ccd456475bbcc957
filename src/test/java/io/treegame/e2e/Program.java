package io.treegame.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A child process, mostly the packaged program, with its output in files. */
public class Program implements AutoCloseable {
  public static final String VERSION = System.getProperty("treegame.version");
  public static final Path HOME = Path.of("target/release/treegame-" + VERSION).toAbsolutePath();
  public static final String LAUNCHER = HOME.resolve("bin/treegame").toString();

  public final Process process;
  private final Path out;
  private final Path err;

  public Program(Map<String, String> environment, List<String> command) throws IOException {
    Path logs = Files.createDirectories(Path.of("target/test-logs"));
    out = Files.createTempFile(logs, "", ".out");
    err = Path.of(out.toString().replace(".out", ".err"));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().keySet().removeIf(name -> name.matches("TREEGAME_.*|OTEL_.*|JAVA_OPTS"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().putAll(environment);
    process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
  }

  public static Program treegame(String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(LAUNCHER));
    command.addAll(List.of(arguments));
    return new Program(Map.of(), command);
  }

  /** Runs a script in the folder, with the packaged program on the PATH, and waits for its end. */
  public static Program shell(Path folder, String script) throws Exception {
    String path = HOME.resolve("bin") + ":" + System.getenv("PATH");
    List<String> command =
        List.of("bash", "-o", "pipefail", "-c", "cd \"$0\" || exit; " + script, folder.toString());
    try (Program program = new Program(Map.of("PATH", path), command)) {
      program.exitCode();
      return program;
    }
  }

  /** What git itself says of this checkout, to compare with the name that the build gives. */
  public static String commit() throws Exception {
    String script =
        "git --git-dir=.git describe --always --dirty --abbrev=12 --exclude='*' || echo unknown";
    return shell(Path.of("."), script).out().strip();
  }

  public static ConditionFactory await() {
    return Awaitility.await()
        .atMost(Duration.ofMinutes(2))
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(50));
  }

  public Program type(String text) throws IOException {
    process.getOutputStream().write(text.getBytes(UTF_8));
    process.getOutputStream().flush();
    return this;
  }

  /** Closes standard input and waits for the end. */
  public int exitCode() throws Exception {
    process.getOutputStream().close();
    assertThat(process.waitFor(240, TimeUnit.SECONDS)).as("ends; its log: %s", err()).isTrue();
    return process.exitValue();
  }

  public Program assertExit(int code) throws Exception {
    int actual = exitCode();
    assertThat(actual).as("exit code; its output: %.2000s%s", out(), err()).isEqualTo(code);
    return this;
  }

  public String out() {
    return read(out);
  }

  public String err() {
    return read(err);
  }

  /** Waits for a match on standard error, and returns its last group. */
  public String awaitLog(String regex) {
    Pattern pattern = Pattern.compile(regex);
    await().until(() -> !process.isAlive() || pattern.matcher(err()).find());
    Matcher match = pattern.matcher(err());
    assertThat(match.find()).as("%s in the log: %s", regex, err()).isTrue();
    return match.group(match.groupCount());
  }

  public void signal(String name) throws Exception {
    assertThat(
            new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start().waitFor())
        .isZero();
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
