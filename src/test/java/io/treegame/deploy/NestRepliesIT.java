package io.treegame.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Pipeline;
import io.treegame.e2e.Program;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("deploy")
class NestRepliesIT extends OnSharedBroker {
  @Test
  void theObservableCompletesWithAnAnswerAndFailsWithARejection(@TempDir Path folder)
      throws Exception {
    String replies = pipeline.input + ".reply";
    var job = pipeline.create(1).start("--set=reply.topics=" + replies);
    String install =
        "cp src/test/deploy/nest/* '%1$s' && cd '%1$s' && npm install --ignore-scripts --no-audit";
    Program.shell(Path.of("."), install.formatted(folder)).assertExit(0);
    job.awaitReady();
    pipeline.admin.createTopics(List.of(new NewTopic(replies, 3, (short) 1))).all().get();

    Program caller =
        Program.shell(folder, "node caller.js " + pipeline.broker + " " + pipeline.input);

    assertThat(caller.assertExit(0).out().lines())
        .satisfiesExactly(
            line -> assertThat(line).startsWith("complete [{").endsWith(Pipeline.ANSWER + "]"),
            line -> assertThat(line).startsWith("error {\"code\":\"x_not_in_tree\",\"message\":"),
            line ->
                assertThat(line)
                    .startsWith("complete [[")
                    .contains(Pipeline.ANSWER, "x_not_in_tree"));
  }
}
