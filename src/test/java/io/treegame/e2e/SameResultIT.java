package io.treegame.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.registry.MockRegistry;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A value gets the same results from a file, over HTTP, and as a record with or without a registry.
 */
class SameResultIT extends OnSharedBroker {
  /** ¶ stands for a line break, § for a registry's frame, and Q for a valid query. */
  private static final List<String> CORPUS =
      """
      Q
      §Q
      [Q,{"id":"b","root":[1,2],"x":1},"[1,2,3] 3 1"]
      §[Q,Q]
      § [Q]
      [null,Q]
      ["[1,2,3] 3 2","root = [1], x = 1"]
      [Q,[1,2,3],7]
      []
      "{\\"root\\":[1,2,3],\\"x\\":2}"
      {"schema":{},"payload":Q}
      {"after":Q}
      {"root":"[1,2,3]","x":"2","user":{"name":"zoë"}}
      {"root":{"val":1,"left":{"val":2},"right":{"val":3}},"x":"best","scores":true}
      {¶  "root": [1,2,3],¶  "moves": [2,1]¶}
      {"root":\\[1,2,3\\],"x":2}
      [1,2,3] 3 2
      [1,2,3]¶3¶2
      [1,2,3] 3
      [1,2,3] moves=[2]
      ["a","b","c"] rules=open, moves=["a"]
      ["x=1","[2]","{c}"] rules=open, moves=["[2]"]
      ['a"','b',None,'c'] rules=open, moves=['b']
      root =¶[1,2,3,4,5]¶moves =¶[2,1]
      moves:¶[2,1]¶root:¶[1,2,3,4,5]
      rules =¶open¶moves =¶['a']¶root =¶['a','b']
      root = `[2,1,3]`, x = `2`, id = `a1`
      root = [1,2,3]¶x = 2¶layuot = heap
      root = [1,2,3]¶x = 2¶rules = opne
      {"root":[1,2,3,4,5],"x":2,"moves":[2,4]}
      {"root":[1,2,3,4,5],"x":3,"moves":[2,4]}
      {"rules":"open","root":["a","null"],"x":"a"}
      {"id":1,"root":[1,2,3,-1,4,5],"x":1}
      {"id":2,"root":[1,2,
      hello
      """
          .replace("Q", Pipeline.GOOD)
          .lines()
          .map(value -> value.replace("¶", "\n").replace("§", "\0\0\0\0\7"))
          .toList();

  private static final String KEEP = "--keep=user";

  @Test
  void everyWayInGivesTheSameResults(@TempDir Path folder) throws Exception {
    List<String> fromFiles = fromFiles(folder);
    assertThat(fromFiles).filteredOn(result -> result.contains("blueWins")).hasSize(25);

    assertThat(overHttp()).containsExactlyElementsOf(fromFiles);

    pipeline.create(1);
    for (String value : CORPUS) {
      pipeline.send(null, value);
    }
    pipeline.start("--until-end", KEEP).assertExit(0);
    try (MockRegistry registry = new MockRegistry()) {
      for (String value : CORPUS) {
        pipeline.send(null, value);
      }
      pipeline
          .start("--until-end", KEEP, "--set=schema.registry.url=" + registry.url())
          .assertExit(0);
    }
    assertThat(pipeline.read(pipeline.output))
        .map(record -> withoutSources(record.value()))
        .containsExactlyElementsOf(Stream.concat(fromFiles.stream(), fromFiles.stream()).toList());
  }

  private static List<String> fromFiles(Path folder) throws Exception {
    for (int i = 0; i < CORPUS.size(); i++) {
      Files.writeString(folder.resolve("%02d".formatted(i)), CORPUS.get(i));
    }
    String out =
        Program.shell(folder, "treegame solve --with-source " + KEEP + " ??").assertExit(1).out();
    return IntStream.range(0, CORPUS.size())
        .mapToObj(i -> out.lines().filter(line -> line.contains("\"source\":\"%02d:".formatted(i))))
        .map(lines -> withoutSources(lines.collect(Collectors.joining(","))))
        .toList();
  }

  private static List<String> overHttp() throws Exception {
    List<String> results = new ArrayList<>();
    HttpClient client = HttpClient.newHttpClient();
    try (Job server =
        new Job(Map.of(), List.of(Program.LAUNCHER, "serve", "--http-port=0", KEEP))) {
      URI route = URI.create(server.awaitReady().url() + "/v1/solve");
      for (String value : CORPUS) {
        var request = HttpRequest.newBuilder(route).POST(BodyPublishers.ofString(value)).build();
        results.add(withoutSources(client.send(request, BodyHandlers.ofString()).body()));
      }
    }
    return results;
  }

  /** Also drops the brackets of a batch, whose results a file has on lines of their own. */
  private static String withoutSources(String results) {
    return results.replaceAll("\"source\":\"[^\"]*\",|^\\[|]$", "");
  }
}
