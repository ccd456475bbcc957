package io.treegame.deploy;

import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.demo.LocalBroker;
import io.treegame.e2e.Job;
import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Program;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

@Tag("deploy")
class StatusPageIT extends OnSharedBroker {
  private ChromeDriver browser;

  @BeforeEach
  void openBrowser() throws Exception {
    ChromeOptions options = new ChromeOptions().setBinary(onPath("chromium"));
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--window-size=1200,1000");
    options.addArguments(
        "--disable-background-networking", "--disable-component-update", "--disable-sync");
    options.addArguments("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
  }

  @AfterEach
  void closeBrowser() {
    browser.quit();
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
      browser.get(job.url());

      awaitText("state", "Ready");
      awaitText("rate", "[1-9],\\d{3}");
      awaitText("latency", "[\\d.]+ m?s");
      awaitText("rejections", "even_n\\s+1");
      awaitText("partitions", "(?s)0\\s.*1\\s.*2\\s.*");
      assertThat(browser.findElements(By.tagName("canvas"))).hasSize(3);
      assertThat(backgroundIn("light")).isNotEqualTo(backgroundIn("dark"));
      assertThat(
              (List<?>)
                  browser.executeScript(
                      "return performance.getEntriesByType('resource').map(entry => entry.name)"))
          .isNotEmpty()
          .allMatch(address -> address.toString().startsWith(job.url()));
      assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
      assertThat(load.process.isAlive()).isTrue();
    }
    job.signal("STOP");
    awaitText("state", "Not answering");
    job.signal("CONT");
    awaitText("state", "Ready");
  }

  @Test
  void showsWhyTheJobIsNotReady() throws Exception {
    String nobody = "127.0.0.1:" + LocalBroker.freePort();
    browser.get(pipeline.startAt(nobody).url());
    awaitText("state", "Not ready");
    awaitText("reason", "no answer from the broker at " + nobody + ".*");
  }

  private String backgroundIn(String scheme) throws Exception {
    var feature = Map.of("name", "prefers-color-scheme", "value", scheme);
    browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("features", List.of(feature)));
    Files.write(
        Path.of("target/status-" + scheme + ".png"), browser.getScreenshotAs(OutputType.BYTES));
    return browser.findElement(By.tagName("body")).getCssValue("background-color");
  }

  private void awaitText(String id, String regex) {
    await()
        .untilAsserted(() -> assertThat(browser.findElement(By.id(id)).getText()).matches(regex));
  }

  private static File onPath(String program) throws Exception {
    return new File(
        Program.shell(Path.of("."), "command -v " + program).assertExit(0).out().strip());
  }
}
