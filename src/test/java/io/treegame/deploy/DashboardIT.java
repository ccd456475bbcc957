package io.treegame.deploy;

import static io.treegame.e2e.Program.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.demo.LocalBroker;
import io.treegame.e2e.Job;
import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Program;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

@Tag("deploy")
class DashboardIT extends OnSharedBroker {
  private static final JsonMapper JSON = new JsonMapper();
  private static final Path ALERTS = Path.of("helm/treegame/files/alerts.yaml");

  @Test
  void eachAlertFiresStaysQuietAndHasARunbookEntry() throws Exception {
    Program.shell(
            Path.of("."),
            "promtool check rules "
                + ALERTS
                + " && promtool test rules src/test/deploy/alerts-test.yaml")
        .assertExit(0);
    List<String> alerts = inAlerts("(?<=alert: )\\w+");
    assertThat(Files.readString(Path.of("src/test/deploy/alerts-test.yaml"))).contains(alerts);
    assertThat(Files.readString(Path.of("docs/runbook.md")))
        .contains(alerts.stream().map(name -> "### " + name).toList());
  }

  @Test
  void everyPanelAndEveryAlertFindsDataInARealPrometheus(@TempDir Path folder) throws Exception {
    // A small young generation, so that there is a garbage collection to show.
    Job job = pipeline.create(2).start(Map.of("JAVA_OPTS", "-Xmn8m"), pipeline.broker).awaitReady();
    String config =
        "scrape_configs: [{job_name: treegame, scrape_interval: 1s, static_configs: [{targets:"
            + " ['%s']}]}]";
    Files.writeString(
        folder.resolve("config.yml"), config.formatted(URI.create(job.url()).getAuthority()));
    String address = "127.0.0.1:" + LocalBroker.freePort();
    List<String> queries =
        JSON.readTree(Path.of("helm/treegame/files/dashboard.json")).findValuesAsString("expr");
    assertThat(queries).hasSizeGreaterThan(15);
    try (Program load =
            Program.treegame(
                "generate",
                "--rate=2000",
                "--bootstrap-server=" + pipeline.broker,
                "--topic=" + pipeline.input);
        Program prometheus =
            new Program(
                Map.of(),
                List.of(
                    "prometheus",
                    "--config.file=" + folder + "/config.yml",
                    "--storage.tsdb.path=" + folder + "/data",
                    "--web.listen-address=" + address))) {
      prometheus.awaitLog("ready to receive web requests");
      for (String query : queries) {
        await()
            .alias(query)
            .until(
                () -> {
                  pipeline.send("bad", "?");
                  return hasData(
                      address,
                      query
                          .replaceAll("\\$(namespace|service)", ".*")
                          .replaceAll("\\$__(rate_interval|range)", "1m"));
                });
      }
      for (String selector : inAlerts("treegame_\\w+(\\{.*?})?")) {
        assertThat(hasData(address, selector)).as(selector).isTrue();
      }
      assertThat(hasData(address, "treegame_misspelt_total")).isFalse();
      assertThat(load.process.isAlive()).isTrue();
    }
    List<String> lint = List.of("promtool", "check", "metrics");
    String ours = job.get("/metrics").body().replaceAll("(?m)^(?!(# \\w+ )?treegame_).*\n", "");
    new Program(Map.of(), lint).type(ours).assertExit(0);
  }

  private static boolean hasData(String prometheus, String query) throws Exception {
    var reply =
        Job.fetch(
            "http://" + prometheus + "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8));
    assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
    var series = JSON.readTree(reply.body()).at("/data/result");
    return !series.isEmpty()
        && series.valueStream().noneMatch(one -> one.at("/value/1").asString().equals("NaN"));
  }

  private static List<String> inAlerts(String regex) throws Exception {
    return Pattern.compile(regex)
        .matcher(Files.readString(ALERTS))
        .results()
        .map(MatchResult::group)
        .toList();
  }
}
