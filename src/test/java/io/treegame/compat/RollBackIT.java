package io.treegame.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.treegame.e2e.Job;
import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** This build and the real release 0.1.0 share one pipeline, in turns and at once. */
@Tag("slow")
class RollBackIT extends OnSharedBroker {
  private static final String COMMIT = "b70f61c";
  private static final Path FOLDER = Path.of("target/release-" + COMMIT).toAbsolutePath();
  private static final Path RELEASE = FOLDER.resolve("target/release/treegame-0.1.0/bin/treegame");

  @BeforeAll
  static void buildTheRelease() throws Exception {
    if (!Files.exists(FOLDER.resolve("target/release/built"))) {
      assumeTrue(
          Program.shell(Path.of("."), "git cat-file -e " + COMMIT).exitCode() == 0,
          "this needs the git history");
      Program.shell(
              Path.of("."),
              "git archive %s | tar -x -C '%s'".formatted(COMMIT, Files.createDirectories(FOLDER)))
          .assertExit(0);
      Program.shell(FOLDER, "MAVEN_OPTS=-XX:TieredStopAtLevel=1 mvn -B -q -Pquick package")
          .assertExit(0);
    }
  }

  @Test
  void eachGoesOnFromTheOthersOffsets() throws Exception {
    // The release commits no offset for the partitions that this first query leaves empty.
    List<String> sent = new ArrayList<>(pipeline.create(3).sendMany("a", 1));
    release("stream", "--until-end", "--http-port=0");
    sent.addAll(pipeline.sendMany("b", 30));
    pipeline.start("--until-end", "--from=latest").assertExit(0);
    sent.addAll(pipeline.sendMany("c", 30));
    release("stream", "--until-end", "--http-port=0");
    sent.addAll(pipeline.sendMany("d", 30));
    assertThat(pipeline.start("--until-end").assertExit(0).err()).doesNotContain("WARN");

    assertThat(pipeline.keys(pipeline.output)).containsExactlyInAnyOrderElementsOf(sent);
    Program audit = pipeline.run("audit").assertExit(0);
    assertThat(audit.err()).contains("31 result(s)");
    assertThat(audit.out())
        .contains("\"answered\":60,\"waiting\":0,\"missing\":0,\"repeated\":0,\"unknown\":31");
  }

  /** A rolling upgrade and a rolling roll-back, under load. Each ends with a kill. */
  @Test
  void bothShareAGroupAndTakeOverFromEachOther() throws Exception {
    pipeline.create(4);
    List<String> sent = new ArrayList<>();
    Job running = startUnderLoad(RELEASE.toString(), 4, sent);
    for (String launcher : List.of(Program.LAUNCHER, RELEASE.toString())) {
      Job next = startUnderLoad(launcher, 2, sent);
      sent.addAll(pipeline.sendMany("last" + sent.size() + "-", 2000));
      running.signal("KILL");
      awaitWorkUnderLoad(next, 4, sent);
      running = next;
    }

    pipeline.awaitRecords(pipeline.output, sent.size());
    running.signal("TERM");
    running.assertExit(0);
    pipeline.start("--until-end").assertExit(0);
    assertThat(pipeline.keys(pipeline.output).stream().sorted().toList())
        .isEqualTo(sent.stream().sorted().toList());
  }

  @Test
  void neitherReplaysWhatTheOtherHasSent() throws Exception {
    pipeline.create(1).send("malformed", "?");
    pipeline.send("even_n", "[1,2] 2 1");
    release("stream", "--until-end", "--http-port=0");
    pipeline.send("x_not_in_tree", "[1] 1 2");
    pipeline.send("n_mismatch", "[1] 3 1");
    pipeline.start("--until-end").assertExit(0);

    release("dlq", "replay", "--code=even_n");
    pipeline.run("dlq", "replay", "--code=n_mismatch").assertExit(0);
    release("dlq", "replay");
    // Sends nothing, and gives receipts for what the release has sent.
    pipeline.run("dlq", "replay", "--until=earliest").assertExit(0);
    pipeline.deleteGroup(pipeline.group + "-replay");
    pipeline.run("dlq", "replay").assertExit(0);

    assertThat(pipeline.keys(pipeline.input).stream().skip(4))
        .containsExactly("even_n", "n_mismatch", "malformed", "x_not_in_tree");
  }

  private Job startUnderLoad(String launcher, int partitions, List<String> sent) throws Exception {
    Job job = pipeline.start(List.of(launcher), Map.of(), pipeline.broker);
    awaitWorkUnderLoad(job, partitions, sent);
    return job;
  }

  private void awaitWorkUnderLoad(Job job, int partitions, List<String> sent) throws Exception {
    double answered = job.sum("treegame_queries_total");
    Program.await()
        .pollInterval(Duration.ofMillis(300))
        .until(
            () -> {
              sent.addAll(pipeline.sendMany(sent.size() + "-", 100));
              return job.series("treegame_lag_records").size() == partitions
                  && job.sum("treegame_queries_total") > answered;
            });
  }

  private void release(String... arguments) throws Exception {
    pipeline.run(RELEASE.toString(), pipeline.broker, List.of(arguments)).assertExit(0);
  }
}
