package io.treegame.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Properties;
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

  /** The profile "git" in pom.xml writes this file. A build outside a checkout has none. */
  private static String readCommit() {
    Properties git = new Properties();
    try (InputStream file = Version.class.getResourceAsStream("git.properties")) {
      if (file != null) {
        git.load(file);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    boolean isDirty = Boolean.parseBoolean(git.getProperty("git.dirty"));
    return git.getProperty("git.commit.id.abbrev", UNKNOWN) + (isDirty ? "-dirty" : "");
  }
}
