package io.treegame.cli;

import java.util.Objects;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.IVersionProvider;

/** The program's version, from the jar's manifest. */
final class Version implements IVersionProvider {
  static final String NUMBER =
      Objects.requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "unknown");

  static void log() {
    LoggerFactory.getLogger(Version.class)
        .atInfo()
        .addKeyValue("version", NUMBER)
        .log("treegame {} on Java {}", NUMBER, Runtime.version());
  }

  @Override
  public String[] getVersion() {
    return new String[] {"treegame " + NUMBER};
  }
}
