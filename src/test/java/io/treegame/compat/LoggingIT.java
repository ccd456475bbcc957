package io.treegame.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The job logs as the release did, unless the user names a Logback file of their own. */
class LoggingIT extends OnSharedBroker {
  @Test
  void theLogIsTextOnStandardErrorWithoutTheKafkaClientsLines() throws Exception {
    Program job = pipeline.create(1).start("--until-end").assertExit(0);

    assertThat(job.out()).isEmpty();
    assertThat(job.err())
        .containsPattern("(?m)^\\d{4}-\\d\\d-\\d\\dT[\\d:.]{12}\\S+ INFO  \\[main] \\w")
        .doesNotContain("Kafka version");
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"JAVA_OPTS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"})
  void theUsersOwnFileWins(String variable, @TempDir Path folder) throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("mine.xml"),
            """
            <configuration>
              <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
                <encoder><pattern>mine: %msg%n</pattern></encoder>
              </appender>
              <root level="info"><appender-ref ref="out"/></root>
            </configuration>
            """);
    Map<String, String> environment = Map.of(variable, "-Dlogback.configurationFile=" + file);

    Program job = pipeline.create(1).start(environment, pipeline.broker, "--until-end");

    assertThat(job.assertExit(0).out()).contains("mine: Kafka version");
  }
}
