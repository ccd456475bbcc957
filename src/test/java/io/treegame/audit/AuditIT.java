package io.treegame.audit;

import static io.treegame.e2e.Pipeline.GOOD;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Program;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class AuditIT extends OnSharedBroker {
  @Test
  void eachRecordIsCountedUnderOneStatusAndEachFaultIsNamed() throws Exception {
    pipeline.create(1).sendMany("a", 3);
    pipeline.send("rejected", "?");
    pipeline.send("tombstone", null);
    // The job skips offsets 0 and 1, and the test repeats the result of offset 4.
    pipeline.resetOffset(0, 2);
    pipeline.start("--until-end").assertExit(0);
    var tombstone = pipeline.awaitRecords(pipeline.output, 3).get(2);
    var again =
        new ProducerRecord<>(
            pipeline.output, 0, tombstone.key(), tombstone.value(), tombstone.headers());
    pipeline.producer(Map.of()).send(again).get();
    pipeline.sendMany("waiting", 1);
    var offsets = pipeline.committedOffsets();

    assertThat(pipeline.run("audit", "--until-end", "--workers=2").assertExit(1).out().lines())
        .containsExactly(
            fault(0, "missing"), fault(1, "missing"), fault(4, "repeated"), totals(2, 1, 2, 1, 0));

    pipeline.deleteRecords(pipeline.output, 0, -1);
    Program blind = pipeline.run("audit").assertExit(0);
    assertThat(blind.out().lines()).containsExactly(totals(0, 1, 0, 0, 5));
    assertThat(blind.err()).contains("retention or compaction has removed results");
    assertThat(pipeline.committedOffsets()).isEqualTo(offsets);
  }

  @Test
  @Tag("slow")
  void timesAreThoseOfTheQueriesEvenIfAProducersClockIsAhead() throws Exception {
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    var producer = pipeline.create(1).producer(Map.of());
    for (int minutes : new int[] {-60, 30, -30, -90, -10}) {
      long time = now.plusSeconds(60L * minutes).toEpochMilli();
      producer.send(new ProducerRecord<>(pipeline.input, 0, time, "k", GOOD)).get();
    }
    pipeline.start("--until-end").assertExit(0);
    pipeline.deleteGroup(pipeline.group);

    assertThat(audit("--since=" + now.minusSeconds(3600), "--until=" + now.minusSeconds(600)))
        .containsExactly(totals(2, 0, 0, 0, 0));
    assertThat(audit("--since=" + now.plusSeconds(1200))).containsExactly(totals(1, 0, 0, 0, 0));
    assertThat(pipeline.run("find", "k", "--since=latest").assertExit(0).out().lines())
        .singleElement()
        .asString()
        .contains("-0@1\"", "\"status\":\"answered\"");
  }

  @Test
  @Tag("slow")
  void aTransactionThatIsOpenOnTheOutputHidesNoResult() throws Exception {
    pipeline.create(1);
    var other = pipeline.producer(Map.of("transactional.id", "other-" + pipeline.group));
    pipeline.resetOffset(0, 0);
    other.initTransactions();
    other.beginTransaction();
    other.send(new ProducerRecord<>(pipeline.output, "aborted", "{}")).get();
    pipeline.sendMany("a", 10);
    pipeline.start("--until-end").assertExit(0);

    Program audit = pipeline.run("audit", "--set=log.kafka.level=info");
    audit.awaitLog("Seeking to offset 0 for partition " + pipeline.output);
    other.abortTransaction();

    assertThat(audit.assertExit(0).out().lines()).containsExactly(totals(10, 0, 0, 0, 0));
  }

  @Test
  void wrongUseIsNamed() throws Exception {
    assertThat(pipeline.run("audit", "--until=noon").assertExit(2).err())
        .contains("--until is 'noon'");
    assertThat(
            pipeline
                .run("find", "q", "--since=2026-02-02", "--until=2026-02-01")
                .assertExit(2)
                .err())
        .contains("--since is later");
  }

  private List<String> audit(String... flags) throws Exception {
    return pipeline
        .run(Stream.concat(Stream.of("audit"), Stream.of(flags)).toArray(String[]::new))
        .assertExit(0)
        .out()
        .lines()
        .toList();
  }

  private String fault(int offset, String status) {
    return "{\"source\":\"%s-0@%d\",\"status\":\"%s\"}".formatted(pipeline.input, offset, status);
  }

  private static String totals(int answered, int waiting, int missing, int repeated, int unknown) {
    return "{\"records\":%d,\"answered\":%d,\"waiting\":%d,\"missing\":%d,\"repeated\":%d,\"unknown\":%d}"
        .formatted(
            answered + waiting + missing + repeated + unknown,
            answered,
            waiting,
            missing,
            repeated,
            unknown);
  }
}
