package io.treegame.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.Program;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** A headless Chromium that can reach nothing but loopback. */
final class Browser extends ChromeDriver {
  Browser() throws Exception {
    super(
        new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
        options());
  }

  void awaitText(String id, String regex) {
    Program.await()
        .untilAsserted(() -> assertThat(findElement(By.id(id)).getText()).matches(regex));
  }

  void setScreen(int width, int height) {
    executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 2, "mobile", false));
  }

  /** Switches to light or dark, saves target/NAME-SCHEME.png, and returns the page's colour. */
  String backgroundIn(String scheme, String name) throws Exception {
    var feature = Map.of("name", "prefers-color-scheme", "value", scheme);
    executeCdpCommand("Emulation.setEmulatedMedia", Map.of("features", List.of(feature)));
    saveScreenshot(name + "-" + scheme);
    return findElement(By.tagName("body")).getCssValue("background-color");
  }

  void saveScreenshot(String name) throws Exception {
    Files.write(Path.of("target", name + ".png"), getScreenshotAs(OutputType.BYTES));
  }

  void assertFitsTheScreen() {
    assertThat(
            executeScript(
                "const page = document.documentElement; return page.scrollWidth -"
                    + " page.clientWidth"))
        .as("pixels beyond the screen's edge")
        .isEqualTo(0L);
  }

  void assertLoadedOnlyFrom(String url) {
    assertThat(
            (List<?>)
                executeScript(
                    "return performance.getEntriesByType('resource').map(entry => entry.name)"))
        .isNotEmpty()
        .allMatch(address -> address.toString().startsWith(url));
    assertThat(manage().logs().get("browser").getAll()).isEmpty();
  }

  private static ChromeOptions options() throws Exception {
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
    return options;
  }

  private static File onPath(String program) throws Exception {
    return new File(
        Program.shell(Path.of("."), "command -v " + program).assertExit(0).out().strip());
  }
}
