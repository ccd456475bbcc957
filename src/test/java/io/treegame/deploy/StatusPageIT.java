package io.treegame.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.demo.LocalBroker;
import io.treegame.e2e.Brokers;
import io.treegame.e2e.Job;
import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Pipeline;
import io.treegame.e2e.Program;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("deploy")
class StatusPageIT extends OnSharedBroker {
  private Browser browser;

  @BeforeEach
  void openBrowser() throws Exception {
    browser = Browser.chromium();
  }

  @AfterEach
  void closeBrowser() {
    browser.close();
  }

  @Test
  void showsALiveJobInLightAndDarkAndSaysWhenItStopsAnswering() throws Exception {
    Job job = pipeline.create(3).start().awaitReady();
    try (Program load =
        Program.treegame(
            "generate",
            "--rate=2000",
            "--bootstrap-server=" + pipeline.broker,
            "--topic=" + pipeline.input)) {
      pipeline.send("bad", "[1,2] 2 1");
      browser.open(job.url());

      browser.awaitText("state", "Ready");
      browser.awaitText("rate", "[1-9],\\d{3}");
      browser.awaitText("latency", "[\\d.]+ m?s");
      browser.awaitText("rejections", "even_n\\s+1");
      browser.awaitText("partitions", "(?s)0\\s.*1\\s.*2\\s.*");
      assertThat(browser.findAll("canvas")).hasSize(3);
      assertThat(browser.backgroundIn("light", "status"))
          .isNotEqualTo(browser.backgroundIn("dark", "status"));
      browser.assertLoadedOnlyFrom(job.url());
      assertThat(load.process.isAlive()).isTrue();
    }
    job.signal("STOP");
    browser.awaitText("state", "Not answering");
    browser.awaitText("lag", "–");
    job.signal("CONT");
    browser.awaitText("state", "Ready");
  }

  @Test
  void showsTheJobAndItsLatestRejectionsAsTextOnAPhone() throws Exception {
    pipeline.create(1).send("blue", "[1,2,3] 3 2");
    pipeline.send("red", "[1,2,3] 3 1");
    pipeline.send("even", "[1,2] 2 1");
    pipeline.send("markup", "{\"root\":[1],\"x\":\"<img src=x>\"}");
    pipeline.send("draw", "{\"rules\":\"open\",\"root\":[1,2],\"x\":1}");
    browser.setScreen(360, 1900);
    browser.open(pipeline.start().url());

    browser.awaitText(
        "latest", "(?s).*-0@3\\s.*<img src=x>.*even_n\\s+" + pipeline.input + "-0@2\\s.*");
    browser.awaitText(
        "totals",
        "Blue wins\\s+1\\s+Red wins\\s+1\\s+Draws\\s+1\\s+Rejected\\s+2\\s+Tombstones\\s+0");
    browser.saveScreenshot("status-phone");
    assertThat(browser.findAll("#latest img")).isEmpty();
    assertThat(browser.find("#version").getText())
        .isEqualTo(Program.VERSION + ", commit " + Program.commit());
    assertThat(browser.find("#job").getText())
        .contains(pipeline.group, pipeline.input, pipeline.output, pipeline.dlq);
    browser.assertFitsTheScreen();
    assertThat(
            (List<?>)
                browser
                    .driver()
                    .executeScript(
                        "return [...document.querySelectorAll('#totals div')].map(bar =>"
                            + " getComputedStyle(bar).backgroundColor)"))
        .hasSize(5)
        .doesNotHaveDuplicates();
  }

  @Test
  void showsWhyTheJobIsNotReady() throws Exception {
    String nobody = "127.0.0.1:" + LocalBroker.freePort();
    browser.open(pipeline.startAt(nobody).url());
    browser.awaitText("state", "Not ready");
    browser.awaitText("reason", "no answer from the broker at " + nobody + ".*");
    browser.awaitText("lag", "–");
    browser.awaitText("catch-up", "no partitions");
  }

  @Test
  void namesIdleWorkersAndHasNoLagWhileTheBrokerIsAway() throws Exception {
    try (LocalBroker broker = Brokers.local()) {
      broker.start();
      try (Pipeline own = new Pipeline(broker.address())) {
        Job job = own.create(1).start("--workers=3").awaitReady();
        browser.open(job.url());
        browser.awaitText("catch-up", "caught up");
        browser.awaitText("idle", "2 workers have no partition.*");
        job.awaitLog("WARN .* 2 of 3 worker\\(s\\) here have no partition");

        Program.shell(Path.of("."), "kill -STOP " + broker.pid()).assertExit(0);
        browser.awaitText("catch-up", "unknown");
        browser.awaitText("lag", "–");
        browser.awaitText("partitions", "Unknown.*");
        assertThat(job.series("treegame_lag_records")).isEmpty();
        browser.saveScreenshot("status-outage");

        Program.shell(Path.of("."), "kill -CONT " + broker.pid()).assertExit(0);
        browser.awaitText("catch-up", "caught up");
      }
    }
  }
}
