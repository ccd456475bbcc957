package io.treegame.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.Job;
import io.treegame.e2e.Program;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

@Tag("deploy")
class PlayPageIT {
  private static final String OVER = "(You win|The solver wins|A draw), .*";
  private static Browser browser;
  private static Job server;

  @BeforeAll
  static void start() throws Exception {
    server = serve("0");
    browser = new Browser();
  }

  @AfterAll
  static void stop() {
    browser.quit();
    server.close();
  }

  @BeforeEach
  void open() {
    browser.get("about:blank");
    browser.manage().logs().get("browser");
    browser.setScreen(1140, 610);
    browser.get(server.url());
    browser.awaitText("turn", "Your turn \\(red\\)");
  }

  @Test
  void followingTheHintsWinsTheClassicGame() throws Exception {
    for (int move = 0; !awaitMyTurnOrTheEnd().matches(OVER); move++) {
      byId("hint").click();
      if (move == 2) {
        assertThat(browser.backgroundIn("dark", "play"))
            .isNotEqualTo(browser.backgroundIn("light", "play"));
      }
      take(browser.findElement(By.className("hinted")));
    }
    browser.awaitText("turn", "You win, 7 to 4");
    assertThat(browser.findElements(By.cssSelector(".node.red"))).hasSize(7);
    assertThat(byId("blunder").isDisplayed()).isFalse();
    browser.assertLoadedOnlyFrom(server.url());
  }

  @Test
  void aMoveThatThrowsTheWinAwayIsNamedSurvivesAReloadAndCanBeUndone() {
    take(node("3"));
    browser.awaitText("note", "The solver took 1\\..*");
    browser.navigate().refresh();
    browser.awaitText("blunder", "Taking 3 in move 1 threw the win away.*");
    browser.awaitText("blue-score", "blue 8");
    assertThat(browser.findElements(By.cssSelector(".node.legal span")))
        .map(WebElement::getText)
        .containsExactly("6", "7");
    node("2").click();
    browser.awaitText("note", "You cannot take 2.*");
    byId("undo").click();
    browser.awaitText("red-score", "red 7");
    assertThat(browser.findElements(By.cssSelector(".node.legal"))).hasSize(11);
  }

  @Test
  void aWholeGameAsBlueOnARandomTreeByKeyboardOnAPhone() throws Exception {
    browser.setScreen(360, 1000);
    byId("size").sendKeys(Keys.chord(Keys.CONTROL, "a"), "9", Keys.ENTER);
    Program.await().until(() -> browser.findElements(By.className("node")).size() == 9);
    browser.findElement(By.cssSelector("[value=red]")).sendKeys(Keys.ARROW_RIGHT);
    browser.awaitText("turn", "Your turn \\(blue\\)");
    browser.saveScreenshot("play-phone");
    while (!awaitMyTurnOrTheEnd().matches(OVER)) {
      node("1").sendKeys(Keys.ARROW_UP);
      while (!browser.switchTo().activeElement().getDomAttribute("class").contains("legal")) {
        browser.switchTo().activeElement().sendKeys(Keys.ARROW_RIGHT);
      }
      WebElement focused = browser.switchTo().activeElement();
      focused.sendKeys(Keys.ENTER);
      Program.await().until(() -> focused.getDomAttribute("class").contains("blue"));
    }
    browser.awaitText("turn", "The solver wins.*");
    browser.assertFitsTheScreen();
    byId("restart").sendKeys(Keys.ENTER);
    browser.awaitText("turn", "Your turn \\(blue\\)");
  }

  @Test
  void pastedLabelsStayTextAndKeepEveryDigit() throws Exception {
    paste("[\"<img src=x>\",\"den\",\"yard\",\"attic\"]");
    browser.awaitText("forecast-text", ".*a draw");
    take(node("<img src=x>"));
    browser.awaitText("note", "The solver took den.*");
    browser.saveScreenshot("play-labels");
    assertThat(browser.findElements(By.cssSelector("main img"))).isEmpty();

    paste("[1, None, 2, 3, 4, 5]");
    Program.await().until(() -> browser.findElements(By.className("node")).size() == 5);
    paste("Input: root = [9007199254740993,9007199254740992],\nrules = open, x = 9007199254740993");
    browser.awaitText("turn", "A draw, 1 to 1");
    assertThat(node("9007199254740993").getDomAttribute("class")).contains("red");
  }

  @Test
  void aBadPasteAndATreeTooLargeGetAMessageAndLeaveTheGame() {
    paste("{\"root\":[1,\"<b>\"],\"x\":1}");
    browser.awaitText("problem", "That cannot be played: root\\[1] is the string '<b>'.*");
    paste(IntStream.rangeClosed(1, 128).boxed().toList().toString());
    browser.awaitText("problem", ".*128 nodes is too large to draw.*");
    assertThat(browser.findElements(By.className("node"))).hasSize(11);
  }

  @Test
  void saysWhenTheServerHasGoneAndGoesOnWhenItIsBack() throws Exception {
    String port = "" + URI.create(server.url()).getPort();
    server.close();
    node("2").click();
    browser.awaitText("outage", "The server does not answer.*");
    server = serve(port);
    byId("retry").click();
    browser.awaitText("note", "The solver took 1\\..*");
  }

  private static Job serve(String port) throws Exception {
    return new Job(Map.of(), List.of(Program.LAUNCHER, "serve", "--http-port=" + port))
        .awaitReady();
  }

  private static String awaitMyTurnOrTheEnd() {
    browser.awaitText("turn", "Your turn.*|" + OVER);
    return byId("turn").getText();
  }

  private static void take(WebElement node) {
    node.click();
    Program.await().until(() -> node.getDomAttribute("class").matches("node (red|blue)"));
  }

  private static void paste(String text) {
    byId("query").clear();
    byId("query").sendKeys(text);
    browser.findElement(By.cssSelector("#paste button")).click();
  }

  private static WebElement node(String label) {
    return browser.findElement(By.cssSelector(".node[title='" + label + "']"));
  }

  private static WebElement byId(String id) {
    return browser.findElement(By.id(id));
  }
}
