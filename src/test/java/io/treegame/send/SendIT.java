package io.treegame.send;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.treegame.Board;
import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Program;
import io.treegame.format.parquet.DuckDb;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SendIT extends OnSharedBroker {
  @TempDir private Path folder;

  @Test
  void sendsWhatTheReadersFindAndReportsTheRest() throws Exception {
    pipeline.create(1, Map.of(pipeline.input, Map.of("max.message.bytes", "1000")));
    String illegal = "{\"id\":7,\"root\":[1,2],\"x\":1}";
    String oversized = Board.random(999, new Random(1)).root() + " 999 1";
    file("a.txt", illegal, "{\"id\":8}", oversized, "[1] 1 1");
    file("b.csv", "id,root,x,player", "é,\"[1,2,3]\",2,Ann");
    file("_notes", "no query");
    try (Program send = send(folder.toString(), "--keep=player,custmer")) {
      assertThat(send.assertExit(1).err().lines())
          .hasSize(4)
          .anyMatch(line -> line.contains("no query has the field 'custmer'"))
          .anyMatch(line -> line.contains("a.txt:2: ") && line.contains("root"))
          .anyMatch(line -> line.contains("a.txt:3: the query is too large"))
          .endsWith("treegame: sent 3 queries to " + pipeline.input + "; 2 were not sent");
    }
    var records = pipeline.read(pipeline.input);
    assertThat(records).extracting(ConsumerRecord::key).containsExactly("7", null, "é");
    assertThat(records).extracting(ConsumerRecord::value).startsWith(illegal, "[1] 1 1");
    assertThat(records.get(2).value()).contains("\"player\":\"Ann\"");
  }

  @Test
  void sendsTheNeededColumnsOfAFolderOfParquet() throws Exception {
    pipeline.create(1);
    String game = "{id: 7, root: [1,null,2,3], x: 2, note: 'unread', player: 'Ann'}";
    DuckDb.copy("select " + game + " as game, 1 as other", folder.resolve("part-0.parquet"));
    try (Program send = send(folder.toString(), "--query-path=/game", "--keep=player")) {
      send.assertExit(0);
    }
    assertThat(pipeline.read(pipeline.input))
        .extracting(ConsumerRecord::key, ConsumerRecord::value)
        .containsExactly(tuple("7", "{\"id\":7,\"root\":[1,null,2,3],\"x\":2,\"player\":\"Ann\"}"));
  }

  @Test
  @Tag("slow")
  void slowInputIsSentInShortBatchesThatTheJobAnswers() throws Exception {
    pipeline.create(1);
    String heap = "[1,null,2,null,null,null,3]";
    try (Program send = send("--batch=100", "--layout=heap", "--query-path=/in")) {
      send.type("{\"in\":\"" + heap + " 3 1\"}\n{\"in\":{\"root\":" + heap + ",\"x\":1}}\n");
      pipeline.awaitRecords(pipeline.input, 1);
      assertThat(send.assertExit(0).err()).contains("sent 2 queries in 1 batch");
    }
    pipeline.start("--until-end").assertExit(0);
    var results = pipeline.read(pipeline.output);
    assertThat(results).hasSize(1);
    assertThat(results.get(0).key()).isNull();
    assertThat(results.get(0).value()).matches("\\[.*#0.*blueWins.*#1.*blueWins.*]");
  }

  @Test
  @Tag("slow")
  void aPathInTheSettingsDescribesTheTopic() throws Exception {
    pipeline.create(1);
    String wrapped = "{\"after\":{\"id\":\"a\",\"root\":[1],\"x\":1}}";
    String lines = file("a.jsonl", wrapped, "{\"after\":null}");
    String path = "--set=query.path=/after";
    try (Program send = send(lines, path);
        Program refused = send(lines, path, "--layout=heap")) {
      assertThat(send.assertExit(1).err()).contains("a.jsonl:2: ");
      assertThat(refused.assertExit(2).err()).contains("--layout", "query.path");
    }
    assertThat(pipeline.read(pipeline.input))
        .extracting(ConsumerRecord::key, ConsumerRecord::value)
        .containsExactly(tuple("a", wrapped));
  }

  @Test
  @Tag("slow")
  void aMissingTopicOrASilentBrokerIsFatal() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        Program noTopic = send();
        Program noBroker =
            Program.treegame("send", "--bootstrap-server=127.0.0.1:" + silent.getLocalPort())) {
      assertThat(noTopic.assertExit(3).err()).contains(pipeline.input + " does not exist");
      assertThat(noBroker.assertExit(3).err()).contains("no answer from the broker");
    }
  }

  @Test
  @Tag("slow")
  void aMillionQueriesFitASmallHeap() throws Exception {
    pipeline.create(6);
    Path million = folder.resolve("million.txt");
    Files.write(million, Collections.nCopies(1_000_000, "[1,2,3] 3 1"));
    try (Program send = send(million.toString())) {
      assertThat(send.assertExit(0).err()).contains("sent 1,000,000 queries to");
    }
    try (var consumer = pipeline.consumer(pipeline.input)) {
      var ends = consumer.endOffsets(consumer.assignment()).values();
      assertThat(ends.stream().mapToLong(Long::longValue).sum()).isEqualTo(1_000_000);
    }
    try (Program send = send(million.toString(), "--batch=1000")) {
      assertThat(send.assertExit(0).err()).contains("1,000,000 queries in 1,000 batches");
    }
  }

  private String file(String name, String... lines) throws Exception {
    return Files.write(folder.resolve(name), List.of(lines)).toString();
  }

  private Program send(String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(Program.LAUNCHER, "send"));
    command.addAll(List.of("--bootstrap-server", pipeline.broker, "--input-topic", pipeline.input));
    command.addAll(List.of(arguments));
    return new Program(Map.of("JAVA_OPTS", "-Xmx64m -XX:TieredStopAtLevel=1"), command);
  }
}
