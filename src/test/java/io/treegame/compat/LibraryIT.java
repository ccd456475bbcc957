package io.treegame.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.Program;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a project gets when it depends on {@code io.treegame:treegame}. */
class LibraryIT {
  private static final String NAME = "treegame-" + Program.VERSION;
  private static final Path JAR = Path.of("target", NAME + ".jar");

  @TempDir Path folder;

  /** JUnit would remove them too, but with a warning for each. */
  @AfterEach
  void removeLinks() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path link : files.filter(Files::isSymbolicLink).toList()) {
        Files.delete(link);
      }
    }
  }

  @Test
  void theJarHasAModuleName() {
    assertThat(ModuleFinder.of(JAR).findAll())
        .extracting(module -> module.descriptor().name())
        .containsExactly("io.treegame");
  }

  @Test
  void theJarHasNothingThatALoggingLibraryWouldPickUp() throws IOException {
    assertThat(entries(JAR))
        .contains("io/treegame/game/Tree.class")
        .noneMatch(name -> name.matches("(logback|log4j|simplelogger|META-INF/services/.).*"));
  }

  @Test
  void sourcesAndJavadocComeWithIt() throws IOException {
    assertThat(entries(Path.of("target", NAME + "-sources.jar")))
        .contains("io/treegame/game/Tree.java");
    assertThat(entries(Path.of("target", NAME + "-javadoc.jar")))
        .contains("io/treegame/game/Tree.html")
        .filteredOn(name -> name.matches("io/treegame/.+"))
        .allMatch(name -> name.startsWith("io/treegame/game/"));
  }

  @Test
  @Tag("slow")
  void itBringsNoOtherJar() throws Exception {
    assertThat(buildHost("").resolve("jars").toFile().list()).containsExactly(NAME + ".jar");
  }

  @Test
  @Tag("slow")
  void aHostKeepsItsOlderKafkaAndItsOwnLogging() throws Exception {
    Path host = buildHost("-Pstreams compile");

    String run = "\"$JAVA_HOME/bin/java\" -Djava.io.tmpdir=. -cp 'target/classes:jars/*' host.Host";
    assertThat(Program.shell(host, run).assertExit(0).out()).contains("the best reply to 3 is 1");
    assertThat(host.resolve("jars/kafka-clients-3.9.1.jar")).exists();
  }

  /** Runs Maven on a copy of the host project, and leaves its dependencies in jars/. */
  private Path buildHost(String arguments) throws Exception {
    Path host = folder.resolve("host");
    Program.shell(Path.of("."), "cp -R src/test/host '" + host + "'").assertExit(0);
    String maven =
        "mvn -B -q -Dmaven.repo.local='%s' -Dtreegame.version=%s %s"
            + " dependency:copy-dependencies -DoutputDirectory=jars";
    Program.shell(host, maven.formatted(repositoryWithThisBuild(), Program.VERSION, arguments))
        .assertExit(0);
    return host;
  }

  /**
   * Returns a Maven repository with this build installed, which leaves the user's repository
   * without it. All other groups are links to the user's, so that nothing is downloaded twice.
   */
  private Path repositoryWithThisBuild() throws IOException {
    Path users = Path.of(System.getProperty("maven.repository"));
    Path ours = folder.resolve("repository");
    Path installed =
        Files.createDirectories(ours.resolve("io/treegame/treegame/" + Program.VERSION));
    Files.copy(JAR, installed.resolve(NAME + ".jar"));
    Files.copy(Path.of("pom.xml"), installed.resolve(NAME + ".pom"));
    linkWhatIsMissing(users, ours);
    linkWhatIsMissing(users.resolve("io"), ours.resolve("io"));
    return ours;
  }

  private static void linkWhatIsMissing(Path from, Path into) throws IOException {
    try (Stream<Path> children = Files.list(from)) {
      for (Path child : children.toList()) {
        Path link = into.resolve(child.getFileName());
        if (!Files.exists(link)) {
          Files.createSymbolicLink(link, child);
        }
      }
    }
  }

  private static List<String> entries(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }
}
