package io.treegame.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.demo.LocalBroker;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.TransactionListing;
import org.junit.jupiter.api.Test;

class CheckIT extends OnSharedBroker {
  @Test
  void aHealthyClusterPassesAndNothingIsConsumedOrCommitted() throws Exception {
    pipeline.create(2, Map.of(pipeline.dlq, Map.of("max.message.bytes", "500000")));
    pipeline.send("good", Pipeline.GOOD);

    assertThat(pipeline.check(pipeline.broker, "--set=instance.id=pod").assertExit(0).out())
        .contains("group=" + pipeline.group, "workers=1", "ok    transactions", " 0 failed")
        .contains("ok    topic " + pipeline.input + ": 2 partition(s)")
        .contains("ok    consumer's Read on group", "warn  replication of " + pipeline.output)
        .contains("ok    size limit of " + pipeline.output, "warn  size limit of " + pipeline.dlq);
    assertThat(pipeline.committedOffsets()).isEmpty();
    assertThat(pipeline.read(pipeline.output)).isEmpty();
    assertThat(pipeline.admin.listGroups().all().get())
        .extracting(GroupListing::groupId)
        .doesNotContain(pipeline.group);
    assertThat(transactionalIds()).singleElement().asString().contains("-check-");
  }

  @Test
  void atLeastOnceLeavesTheTransactionLogAlone() throws Exception {
    pipeline.create(1);

    assertThat(pipeline.check(pipeline.broker, "--set=guarantee=at-least-once").assertExit(0).out())
        .contains("note  transactions: skipped");
    assertThat(transactionalIds()).isEmpty();
  }

  @Test
  void aMissingTopicFailsUnlessStreamWouldCreateIt() throws Exception {
    assertThat(pipeline.check(pipeline.broker).assertExit(3).out())
        .containsPattern("FAIL  topic " + pipeline.dlq + ": .*does not exist.*--create-topics");
    assertThat(pipeline.check(pipeline.broker, "--create-topics").assertExit(0).out())
        .contains("note  topic " + pipeline.dlq);
    assertThat(pipeline.admin.listTopics().names().get())
        .doesNotContain(pipeline.input, pipeline.output, pipeline.dlq);
  }

  @Test
  void aMissingInterceptorFails() throws Exception {
    pipeline.create(1);
    String setting = "--set=kafka.consumer.interceptor.classes=a.Nope";

    assertThat(pipeline.check(pipeline.broker, setting).assertExit(3).out())
        .containsPattern("FAIL  clients and their plug-ins: .*a.Nope.*plugins/");
  }

  @Test
  void aSettingThatStreamWouldRefuseIsRefused() throws Exception {
    assertThat(pipeline.check(pipeline.broker, "--set=otlp.endpoint=host:4318").assertExit(2).err())
        .contains("otlp.endpoint must be an http or https URL");
  }

  @Test
  void noBrokerFails() throws Exception {
    String address = "127.0.0.1:" + LocalBroker.freePort();

    assertThat(pipeline.check(address).assertExit(3).out())
        .contains("FAIL  consumer's connection: no answer from the broker at " + address);
  }

  private List<String> transactionalIds() throws Exception {
    return pipeline.admin.listTransactions().all().get().stream()
        .map(TransactionListing::transactionalId)
        .filter(id -> id.startsWith(pipeline.group + "-"))
        .toList();
  }
}
