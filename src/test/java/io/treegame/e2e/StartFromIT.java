package io.treegame.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

class StartFromIT extends OnSharedBroker {
  @Test
  void latestSkipsWhatIsThereButNothingThatComesLater() throws Exception {
    pipeline.create(1).send("before", Pipeline.GOOD);
    pipeline.start("--from=latest", "--until-end").assertExit(0);
    pipeline.send("while stopped", Pipeline.GOOD);
    Job job = pipeline.start("--from=latest", "--set=kafka.metadata.max.age.ms=500").awaitReady();
    pipeline
        .admin
        .createPartitions(Map.of(pipeline.input, NewPartitions.increaseTo(2)))
        .all()
        .get();
    pipeline
        .producer(Map.of())
        .send(new ProducerRecord<>(pipeline.input, 1, "added", Pipeline.GOOD))
        .get();
    assertThat(pipeline.awaitRecords(pipeline.output, 2))
        .extracting(ConsumerRecord::key)
        .containsExactly("while stopped", "added");
    assertThat(job.warnings()).anyMatch(line -> line.contains("--from is ignored"));
  }

  /** Runs the runbook's recipe as it is written. */
  @Test
  void aBackfillStartsAtItsTimeAndANewGroupAnswersEverythingAgain() throws Exception {
    var producer = pipeline.create(2).producer(Map.of());
    Instant time = Instant.now().minusSeconds(3600).truncatedTo(ChronoUnit.SECONDS);
    long millis = time.toEpochMilli();
    producer
        .send(new ProducerRecord<>(pipeline.input, 0, millis - 1, "early", Pipeline.GOOD))
        .get();
    producer.send(new ProducerRecord<>(pipeline.input, 0, millis, "on time", Pipeline.GOOD)).get();
    producer
        .send(new ProducerRecord<>(pipeline.input, 1, millis - 1, "only early", Pipeline.GOOD))
        .get();

    backfill(time.toString(), pipeline.output);
    assertThat(pipeline.awaitRecords(pipeline.output, 1))
        .extracting(ConsumerRecord::key)
        .containsExactly("on time");
    backfill("earliest", pipeline.output + "2");
    assertThat(pipeline.awaitRecords(pipeline.output + "2", 3))
        .extracting(ConsumerRecord::key)
        .containsExactlyInAnyOrder("early", "on time", "only early");
  }

  private void backfill(String time, String output) throws Exception {
    Matcher recipe =
        Pattern.compile("(?s)## Backfill from a time\n.*?```sh\n(.*?)```")
            .matcher(Files.readString(Path.of("docs/runbook.md")));
    assertThat(recipe.find()).isTrue();
    String variables =
        String.format(
            "BROKER=%s NEW_GROUP=%s INPUT=%s NEW_OUTPUT=%s NEW_DLQ=%s TIME=%s; ",
            pipeline.broker, output + "-group", pipeline.input, output, pipeline.dlq, time);
    Program.shell(Path.of("."), variables + recipe.group(1)).assertExit(0);
  }
}
