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
import org.openqa.selenium.WebElement;
import org.openqa.selenium.bidi.browsingcontext.BrowsingContext;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless browser that can reach nothing but loopback. */
record Browser(RemoteWebDriver driver) implements AutoCloseable {
  static Browser chromium() throws Exception {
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
    var service = new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver"));
    return new Browser(new ChromeDriver(service.build(), options));
  }

  static Browser firefox() throws Exception {
    FirefoxOptions options =
        new FirefoxOptions()
            .setBinary(onPath("firefox-esr").toPath())
            .addArguments("-headless")
            .addPreference("network.dns.disabled", true)
            // Only this protocol can make the screen as narrow as a phone's.
            .enableBiDi();
    var service = new GeckoDriverService.Builder().usingDriverExecutable(onPath("geckodriver"));
    return new Browser(new FirefoxDriver(service.build(), options));
  }

  /** Loads the page afresh, and forgets the errors of earlier pages. */
  void open(String url) {
    driver.get("about:blank");
    var unused = consoleErrors();
    driver.get(url);
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  List<WebElement> findAll(String selector) {
    return driver.findElements(By.cssSelector(selector));
  }

  void awaitText(String id, String regex) {
    Program.await().untilAsserted(() -> assertThat(find("#" + id).getText()).matches(regex));
  }

  void setScreen(int width, int height) {
    if (driver instanceof ChromeDriver chrome) {
      chrome.executeCdpCommand(
          "Emulation.setDeviceMetricsOverride",
          Map.of("width", width, "height", height, "deviceScaleFactor", 2, "mobile", false));
    } else {
      new BrowsingContext(driver, driver.getWindowHandle()).setViewport(width, height);
    }
  }

  /** Returns the elements that a finger can reach all over, without any scrolling. */
  @SuppressWarnings("unchecked")
  List<WebElement> inView(String selector) {
    return (List<WebElement>)
        driver.executeScript(
            """
            return [...document.querySelectorAll(arguments[0])].filter((element) => {
              const { x, y, width, height } = element.getBoundingClientRect();
              return width > 0 && [[0.5, 0.1], [0.5, 0.9], [0.1, 0.5], [0.9, 0.5]].every(([across, down]) =>
                element.contains(document.elementFromPoint(x + across * width, y + down * height)));
            });
            """,
            selector);
  }

  /**
   * Switches Chromium to light or dark, saves target/NAME-SCHEME.png, and returns the page's
   * colour.
   */
  String backgroundIn(String scheme, String name) throws Exception {
    var feature = Map.of("name", "prefers-color-scheme", "value", scheme);
    ((ChromeDriver) driver)
        .executeCdpCommand("Emulation.setEmulatedMedia", Map.of("features", List.of(feature)));
    saveScreenshot(name + "-" + scheme);
    return find("body").getCssValue("background-color");
  }

  boolean isChromium() {
    return driver instanceof ChromeDriver;
  }

  void saveScreenshot(String name) throws Exception {
    Path file = Path.of("target", name + (isChromium() ? "" : "-firefox") + ".png");
    Files.write(file, driver.getScreenshotAs(OutputType.BYTES));
  }

  void assertFitsTheScreen() {
    assertThat(
            driver.executeScript(
                "const page = document.documentElement; return page.scrollWidth -"
                    + " page.clientWidth"))
        .as("pixels beyond the screen's edge")
        .isEqualTo(0L);
  }

  void assertLoadedOnlyFrom(String url) {
    assertThat(
            (List<?>)
                driver.executeScript(
                    "return performance.getEntriesByType('resource').map(entry => entry.name)"))
        .isNotEmpty()
        .allMatch(address -> address.toString().startsWith(url));
    assertThat(consoleErrors()).isEmpty();
  }

  @Override
  public void close() {
    driver.quit();
  }

  /** Only Chromium's driver hands out the console. */
  private List<?> consoleErrors() {
    return isChromium() ? driver.manage().logs().get("browser").getAll() : List.of();
  }

  private static File onPath(String program) throws Exception {
    return new File(
        Program.shell(Path.of("."), "command -v " + program).assertExit(0).out().strip());
  }
}
