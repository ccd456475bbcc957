package io.treegame.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("deploy")
class RunbookIT extends OnSharedBroker {
  @Test
  void deadLettersCanBeReadAndReplayedAsWritten(@TempDir Path folder) throws Exception {
    String heap = "{\n  \"root\": [1,null,2,null,null,3],\n  \"x\": 1\n}";
    pipeline.create(1).send("key", heap);
    pipeline.send(null, heap);
    pipeline.start("--until-end").assertExit(0);
    String commands =
        Files.readString(Path.of("docs/runbook.md"))
            .lines()
            .filter(line -> line.startsWith("treegame dlq "))
            .collect(Collectors.joining(" && "));
    Files.writeString(
        folder.resolve("job.properties"),
        "kafka.bootstrap.servers=%s\ngroup=%s\ninput.topic=%s\ndlq.topic=%s\n"
            .formatted(pipeline.broker, pipeline.group, pipeline.input, pipeline.dlq));
    pipeline.awaitRecords(pipeline.dlq, 2);

    assertThat(Program.shell(folder, commands).assertExit(0).out())
        .contains("\"code\":\"orphan_node\"");
    pipeline.awaitRecords(pipeline.input, 4);
    pipeline.start("--until-end", "--set=query.layout=heap").assertExit(0);

    assertThat(pipeline.awaitRecords(pipeline.output, 4))
        .extracting(result -> result.key(), result -> result.value().contains("\"blueWins\":true"))
        .containsExactly(
            tuple("key", false), tuple(null, false), tuple("key", true), tuple(null, true));
  }
}
