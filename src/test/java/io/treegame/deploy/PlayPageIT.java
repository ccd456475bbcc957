package io.treegame.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.Job;
import io.treegame.e2e.Program;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

@Tag("deploy")
@ParameterizedClass(name = "{0}")
@ValueSource(strings = {"chromium", "firefox"})
class PlayPageIT {
  private static final String OVER = "(You win|The solver wins|A draw), .*";
  private static Browser browser;
  private static Job server;

  @SuppressWarnings("UnusedVariable") // JUnit passes it to start.
  @Parameter
  private String browserName;

  @BeforeParameterizedClassInvocation
  static void start(String name) throws Exception {
    server = serve("0");
    browser = name.equals("firefox") ? Browser.firefox() : Browser.chromium();
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    browser.close();
    server.close();
  }

  @BeforeEach
  void open() {
    browser.setScreen(1140, 610);
    browser.open(server.url());
    browser.awaitText("turn", "Your turn \\(red\\)");
  }

  @Test
  void followingTheHintsWinsTheClassicGame() throws Exception {
    for (int move = 0; !awaitMyTurnOrTheEnd().matches(OVER); move++) {
      byId("hint").click();
      if (move == 2 && browser.isChromium()) {
        assertThat(browser.backgroundIn("dark", "play"))
            .isNotEqualTo(browser.backgroundIn("light", "play"));
      }
      take(browser.find(".hinted"));
    }
    browser.awaitText("turn", "You win, 7 to 4");
    assertThat(browser.findAll(".node.red")).hasSize(7);
    assertThat(byId("blunder").isDisplayed()).isFalse();
    browser.assertLoadedOnlyFrom(server.url());
  }

  @Test
  void aMoveThatThrowsTheWinAwayIsNamedSurvivesAReloadAndCanBeUndone() {
    take(node("3"));
    browser.awaitText("note", "The solver took 1\\..*");
    browser.driver().navigate().refresh();
    browser.awaitText("blunder", "Taking 3 in move 1 threw the win away.*");
    browser.awaitText("blue-score", "blue 8");
    assertThat(browser.findAll(".node.legal span"))
        .map(WebElement::getText)
        .containsExactly("6", "7");
    node("2").click();
    browser.awaitText("note", "You cannot take 2.*");
    byId("undo").click();
    browser.awaitText("red-score", "red 7");
    assertThat(browser.findAll(".node.legal")).hasSize(11);
  }

  @Test
  void aWholeGameAsBlueOnARandomTreeByKeyboardOnAPhone() throws Exception {
    browser.setScreen(360, 1000);
    byId("size").clear();
    byId("size").sendKeys("9", Keys.ENTER);
    awaitNodes(9);
    browser.find("[value=red]").sendKeys(Keys.ARROW_RIGHT);
    browser.awaitText("turn", "Your turn \\(blue\\)");
    browser.saveScreenshot("play-phone");
    while (!awaitMyTurnOrTheEnd().matches(OVER)) {
      node("1").sendKeys(Keys.ARROW_UP);
      while (!browser
          .driver()
          .switchTo()
          .activeElement()
          .getDomAttribute("class")
          .contains("legal")) {
        browser.driver().switchTo().activeElement().sendKeys(Keys.ARROW_RIGHT);
      }
      WebElement focused = browser.driver().switchTo().activeElement();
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
    assertThat(browser.findAll("main img")).isEmpty();

    paste("[1, None, 2, 3, 4, 5]");
    awaitNodes(5);
    paste("Input: root = [9007199254740993,9007199254740992],\nrules = open, x = 9007199254740993");
    browser.awaitText("note", "Red took 9007199254740993.*");
    take(node("9007199254740992"));
    browser.awaitText("turn", "A draw, 1 to 1");
    assertThat(node("9007199254740993").getDomAttribute("class")).contains("red");
  }

  @Test
  void aBadPasteGetsAMessageInViewThatTheNextGoodGameRemoves() {
    browser.setScreen(390, 664);
    paste("{\"root\":[1,\"<b>\"],\"x\":1}");
    browser.awaitText("problem", "That cannot be played: root\\[1] is the string '<b>'.*");
    paste(IntStream.rangeClosed(1, 128).boxed().toList().toString());
    browser.awaitText("problem", ".*128 nodes is too large to draw.*");
    assertThat(browser.inView("#problem")).hasSize(1);
    assertThat(browser.findAll(".node")).hasSize(11);
    paste("root = [3,9,20,null,null,15,7]");
    awaitNodes(5);
    assertThat(byId("problem").isDisplayed()).isFalse();

    browser.open(server.url() + "/#query=nonsense");
    browser.awaitText("problem", ".*does not read as one tree.*");
    browser.driver().get(server.url() + "/#query=[1,2,3]");
    awaitNodes(3);
    assertThat(byId("problem").isDisplayed()).isFalse();
  }

  @Test
  void saysWhenTheServerHasGoneAndGoesOnWhenItIsBack() throws Exception {
    String port = "" + URI.create(server.url()).getPort();
    server.close();
    node("2").click();
    browser.awaitText("outage", "The server does not answer.*");
    server = serve(port);
    browser.awaitText("note", "The solver took 1\\..*");
    assertThat(byId("outage").isDisplayed()).isFalse();
  }

  @Test
  void onAPhoneALegalNodeAndEveryMessageStayInViewForAWholeGame() throws Exception {
    browser.setScreen(390, 664);
    paste(IntStream.rangeClosed(1, 63).boxed().toList().toString());
    awaitNodes(63);
    for (int move = 0; !awaitMyTurnOrTheEnd().matches(OVER); move++) {
      assertThat(browser.inView("#turn, #note, #hint")).as("move %d", move).hasSize(3);
      if (move == 3) {
        byId("hint").click();
        browser.awaitText("note", "Hint.*");
        assertThat(browser.inView("#note, .hinted")).hasSize(2);
        browser.saveScreenshot("play-phone-large");
      }
      List<WebElement> legal = browser.inView(".node.legal");
      assertThat(legal).as("move %d", move).isNotEmpty();
      take(legal.get(0));
    }
    assertThat(browser.inView("#turn, #restart")).hasSize(2);
  }

  @Test
  void blueCanWinTheClassicExampleAlsoAfterANewGame() {
    choose("blue");
    for (int round = 0; round < 2; round++) {
      browser.awaitText("note", "Red took 3\\..*");
      browser.awaitText("forecast-text", ".*you win");
      take(node("6"));
      browser.awaitText("blunder", "Taking 6 in move 2.*");
      browser.driver().navigate().refresh();
      awaitNodes(11);
      byId("restart").click();
    }
    browser.awaitText("note", "Red took 3\\..*");
    choose("red");
    browser.awaitText("note", "Pick any free node.*");
  }

  @Test
  void aPastedOpeningIsAnsweredAsBlueAndIsKeptForANewGame() {
    paste("root = [hall, den, yard, attic, shed], x = attic");
    browser.awaitText("turn", "Your turn \\(blue\\)");
    assertThat(browser.find("[value=blue]").isSelected()).isTrue();
    assertThat(byId("blunder").isDisplayed()).isFalse();
    take(node("den"));
    byId("restart").click();
    browser.awaitText("note", "Red took attic.*");
  }

  @Test
  void backReturnsToTheGameThatARandomTreeReplaced() {
    take(node("3"));
    browser.awaitText("note", "The solver took 1\\..*");
    browser.find("#random button").click();
    awaitNodes(15);
    browser.driver().navigate().back();
    browser.awaitText("blunder", "Taking 3 in move 1.*");
    assertThat(browser.findAll(".node.red, .node.blue")).hasSize(2);
    browser.driver().navigate().forward();
    awaitNodes(15);
  }

  @Test
  void afterAChangeOfSidesTheGameWaitsAndNobodyIsBlamed() {
    take(node("3"));
    browser.awaitText("note", "The solver took 1\\..*");
    choose("blue");
    browser.awaitText("note", ".*The game waits.*");
    Program.await()
        .during(Duration.ofMillis(1200))
        .until(() -> browser.findAll(".node.red, .node.blue").size() == 2);
    choose("red");
    browser.awaitText("turn", "Your turn \\(red\\)");
    assertThat(byId("blunder").isDisplayed()).isFalse();
    choose("blue");
    browser.awaitText("note", ".*The game waits.*");
    byId("resume").click();
    browser.awaitText("turn", "Your turn \\(blue\\)");
    assertThat(browser.findAll(".node.red")).hasSize(2);
  }

  @Test
  void everyLabelIsShownWhole() throws Exception {
    browser.setScreen(390, 664);
    paste("[\"bedroom upstairs\",\"bedroom downstairs\",\"hall\",\"hall \"]");
    awaitNodes(4);
    browser.saveScreenshot("play-long-labels");
    assertThat(browser.findAll(".node"))
        .map(WebElement::getText)
        .containsExactly("bedroom upstairs", "bedroom downstairs", "hall", "\"hall␣\"");
    assertThat(browser.findAll(".node span"))
        .allSatisfy(
            label ->
                assertThat(label.getDomProperty("scrollWidth"))
                    .isEqualTo(label.getDomProperty("clientWidth")));
  }

  private static void choose(String side) {
    browser.find("[value=" + side + "]").click();
  }

  private static void awaitNodes(int count) {
    Program.await().until(() -> browser.findAll(".node").size() == count);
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
    browser.find("#paste button").click();
  }

  private static WebElement node(String label) {
    return browser.find(".node[title='" + label + "']");
  }

  private static WebElement byId(String id) {
    return browser.find("#" + id);
  }
}
