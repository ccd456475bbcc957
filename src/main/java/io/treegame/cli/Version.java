package io.treegame.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.IVersionProvider;

/** Names this build. Builds between two releases share a version, so the commit belongs to it. */
final class Version implements IVersionProvider {
  private static final String UNKNOWN = "unknown";

  /** The version in pom.xml, which Maven copies to the jar's manifest. */
  static final String NUMBER =
      Objects.requireNonNullElse(Version.class.getPackage().getImplementationVersion(), UNKNOWN);

  /** Ends in "-dirty" if a tracked file differed from that commit. */
  static final String COMMIT = readCommit();

  static final String NAME = "treegame " + NUMBER + " (commit " + COMMIT + ")";

  static void log() {
    LoggerFactory.getLogger(Version.class)
        .atInfo()
        .addKeyValue("version", NUMBER)
        .addKeyValue("commit", COMMIT)
        .log("{} on Java {}", NAME, Runtime.version());
  }

  @Override
  public String[] getVersion() {
    return new String[] {NAME};
  }

  /** The build writes this file, and leaves it empty if git cannot tell the commit. */
  private static String readCommit() {
    try (InputStream file = Version.class.getResourceAsStream("commit.txt")) {
      String commit = file == null ? "" : new String(file.readAllBytes(), UTF_8).strip();
      return commit.isEmpty() ? UNKNOWN : commit;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
