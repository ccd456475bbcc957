package io.treegame.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsIT extends OnSharedBroker {
  @TempDir Path folder;

  @Test
  void flagsOverrideTheEnvironmentWhichOverridesTheFile() throws Exception {
    pipeline.create(1);
    Path file = folder.resolve("job.properties");
    Files.writeString(
        file, "\uFEFFgroup=zoë\nworkers=9\ndlq.topic=file\ninput.topic=" + pipeline.input);
    Map<String, String> environment =
        Map.of(
            "TREEGAME_KAFKA_BOOTSTRAP_SERVERS",
            pipeline.broker,
            "TREEGAME_DLQ_TOPIC",
            pipeline.dlq,
            "TREEGAME_OUTPUT_TOPIC",
            "environment",
            "TREEGAME_KAFKA_LINGER_M",
            "1",
            "TREEGAME_WORKERS",
            "5",
            "TREEGAME_LOG_FORMAT",
            "json",
            "TREEGAME_PORT",
            "tcp://127.0.0.1:1");
    List<String> command =
        List.of(
            Program.LAUNCHER,
            "stream",
            "--until-end",
            "--http-port=0",
            "--config=" + file,
            "--set=workers=2",
            "--output-topic=" + pipeline.output);
    try (Program job = new Program(environment, command)) {
      assertThat(job.assertExit(0).err())
          .contains("as group zoë with 2 worker(s); results to " + pipeline.output)
          .contains("ignoring the variable TREEGAME_PORT", "did you mean kafka.linger.ms?");
      assertThat(job.err().lines()).allMatch(line -> line.startsWith("{\""));
    }
  }

  @Test
  void everySettingInTheSampleFileIsAccepted() throws Exception {
    Path file = folder.resolve("all.properties");
    String sample = Files.readString(Path.of("config/treegame.properties"));
    Files.writeString(file, sample.replaceAll("(?m)^#(?=[a-z])(?!kafka\\.(sec|sasl|ssl))", ""));
    assertThat(pipeline.create(1).start("--until-end", "--config=" + file).assertExit(0).err())
        .doesNotContain("WARN");
  }

  @Test
  void letterCaseAndSpacesDoNotCountInAReservedValue() throws Exception {
    pipeline.create(1).send("a", "[1,2,3] 3 1");
    pipeline
        .start("--until-end", "--set=kafka.acks=ALL ", "--set=kafka.enable.idempotence=TRUE")
        .assertExit(0);
    assertThat(pipeline.read(pipeline.output)).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --set=imput.topic=a                    | did you mean input.topic?
          --set=kafka.bootstrap.server=a         | did you mean kafka.bootstrap.servers?
          --set=security.protocol=SSL            | did you mean kafka.security.protocol?
          --set=begin.at=now                     | begin.at in --set; config/treegame.properties lists
          --set=kafka.producer.acks=1            | kafka.producer.acks is refused
          --set=kafka.producer.bootstrap.servers=a:1 | set kafka.bootstrap.servers instead
          --set=kafka.enable.auto.commit=true    | kafka.enable.auto.commit is refused
          --set=kafka.producer.linger.ms=soon    | linger.ms
          --set=commit.interval.ms=60000         | at most half of
          --workers=0                            | workers is '0', but must be a whole number from 1
          --config=nowhere.properties            | nowhere.properties: no such file
          --wrokers=2                            | Unknown option
          """)
  void aWrongSettingIsNamed(String argument, String message) throws Exception {
    assertThat(pipeline.start(argument).assertExit(2).err())
        .contains(message)
        .doesNotContain("\tat ");
  }
}
