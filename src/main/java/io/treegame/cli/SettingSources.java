package io.treegame.cli;

import io.treegame.config.InvalidSettingException;
import io.treegame.config.KeyCheck;
import io.treegame.config.Settings;
import io.treegame.kafka.KafkaSettings;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Option;

/** Gathers settings: flags override the environment, which overrides the file. */
final class SettingSources {
  private static final String PREFIX = "TREEGAME_";

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "Read settings from this Java properties file.")
  private @Nullable Path file;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description =
          "Set any setting that config/treegame.properties lists, overriding the file and the"
              + " environment. May be repeated.")
  private List<String> assignments = new ArrayList<>();

  boolean areGiven() {
    return file != null || !assignments.isEmpty();
  }

  /** Merges all sources of settings, and configures logging from the result. */
  Settings load(SettingFlags flags) {
    return load(flags, () -> {});
  }

  /** Also lets the caller write the log's first line, ahead of any warning about a setting. */
  Settings load(SettingFlags flags, Runnable logFirstLine) {
    Map<String, String> fromFile = file == null ? Map.of() : read(file);
    Map<String, String> fromSet = assignments();
    Map<String, String> all = new HashMap<>(fromFile);
    List<String> warnings = new ArrayList<>();
    new TreeMap<>(System.getenv())
        .forEach((name, value) -> addVariable(name, value, all, warnings));
    all.putAll(fromSet);
    all.putAll(flags.given());
    Settings settings = new Settings(all);
    Logging.configure(settings);
    KeyCheck check = new KeyCheck(KafkaSettings.knownKeys());
    warnings.addAll(check.require(fromFile.keySet(), String.valueOf(file)));
    warnings.addAll(check.require(fromSet.keySet(), "--set"));
    Set<String> fromEnvironment = new TreeSet<>(all.keySet());
    fromEnvironment.removeIf(key -> fromFile.containsKey(key) || fromSet.containsKey(key));
    warnings.addAll(check.warnOf(fromEnvironment));
    logFirstLine.run();
    warnings.forEach(LoggerFactory.getLogger(SettingSources.class)::warn);
    return settings;
  }

  /**
   * Adds the setting that an environment variable names. An unknown name is only a warning, because
   * Kubernetes sets variables such as TREEGAME_PORT for a Service named treegame.
   */
  private static void addVariable(
      String name, String value, Map<String, String> settings, List<String> warnings) {
    // The launcher reads TREEGAME_CLASSPATH.
    if (name.startsWith(PREFIX) && !name.equals("TREEGAME_CLASSPATH")) {
      String key = name.substring(PREFIX.length()).toLowerCase(Locale.ROOT).replace('_', '.');
      if (key.startsWith("kafka.") || Settings.definitions().containsKey(key)) {
        settings.put(key, value);
      } else {
        warnings.add("ignoring the variable " + name + ", which is not a setting");
      }
    }
  }

  private Map<String, String> assignments() {
    Map<String, String> settings = new HashMap<>();
    for (String assignment : assignments) {
      String[] parts = assignment.split("=", 2);
      if (parts.length < 2) {
        throw new InvalidSettingException(
            "--set takes KEY=VALUE, but one of its arguments has no =");
      }
      settings.put(parts[0].strip(), parts[1]);
    }
    return settings;
  }

  private static Map<String, String> read(Path file) {
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(Files.readString(file).replaceFirst("^\uFEFF", "")));
    } catch (IOException | IllegalArgumentException failure) {
      String reason =
          failure instanceof CharacterCodingException
              ? "it is not UTF-8"
              : Files.exists(file) ? failure.toString() : "no such file";
      throw new InvalidSettingException("cannot read --config " + file + ": " + reason);
    }
    Map<String, String> settings = new HashMap<>();
    properties.forEach((key, value) -> settings.put((String) key, (String) value));
    return settings;
  }
}
