package io.treegame.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.batch.read.FileResults;
import io.treegame.format.Answers;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A query is never answered as another question, whichever format it comes in. */
class FieldRulesTest {
  private static final String TREE = "[1,2,3,4,5,6,7,8,9,10,11]";
  private static final String PLAIN = "'y':1,'red':3,'blue':8,'blueWins':true}";
  private static final String IN_PROGRESS =
      "'y':6,'red':10,'blue':1,'blueWins':false,'winner':'red','turn':'red','next':1}";

  /** Each row is asked as JSON, as text on one line and on several, and as a table. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '§',
      textBlock =
          """
          x=3 moves=[3,6]           | IN_PROGRESS
          x=3 y=6 moves=[3,6]       | IN_PROGRESS
          moves=[3,6] y=6           | IN_PROGRESS
          x=3.0 moves=['3',6]       | IN_PROGRESS
          x=3 moves=[]              | PLAIN
          x=3 moves=[5,4]           | invalid_field: must be moves[0]
          x='best' moves=[3,6]      | invalid_field
          x=3 y=7 moves=[3,6]       | invalid_field: must be moves[1]
          x=3 y=6 moves=[3]         | invalid_field
          y=6 moves=[]              | invalid_field
          x=3 moves=[3,null]        | invalid_field
          x=3 moves=[3,3]           | illegal_move
          x=3 rules='opne'          | invalid_field
          x=3 rules=7               | invalid_field
          x=3 rules=true            | invalid_field
          x=3 rules='Classic'       | PLAIN
          x=3 layuot='heap'         | invalid_field: did you mean layout?
          x=3 Layouts='LEVEL'       | invalid_field: did you mean layout?
          rule='open' x=3           | invalid_field: did you mean rules?
          x=3 rulez='classic'       | invalid_field: did you mean rules?
          x=3 move=[3,6]            | invalid_field: did you mean moves?
          mvoes=[3,6] x=3           | invalid_field: did you mean moves?
          """)
  void theFieldsMeanTheSameInEveryFormat(String fields, String outcome) {
    List<String[]> pairs =
        Stream.of(("root=" + TREE + " " + fields).split(" ", 0))
            .map(field -> field.replace('\'', '"').split("=", 2))
            .toList();
    String expected =
        outcome.replace("IN_PROGRESS", IN_PROGRESS).replace("PLAIN", PLAIN).replace('\'', '"');
    String cells = join(pairs, "%2$s", ";").replaceAll(";\"(\\w+)\"", ";$1");
    for (String file :
        List.of(
            "{" + join(pairs, "\"%s\":%s", ",") + "}",
            join(pairs, "%s = %s", ", "),
            join(pairs, "%s = %s", "\n"),
            join(pairs, "%s =\n%s", "\n"),
            join(pairs, "%s:\n%s", "\n"),
            join(pairs, "%s", ";") + "\n" + cells)) {
      assertThat(FileResults.of(file))
          .as(file)
          .singleElement()
          .asString()
          .contains(expected.split(": ", 0));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'score':12,'z':1",
        "'roles':['admin']",
        "'payout':3",
        "'layouts':'grid'",
        "'lyuot':'heap'",
        "'movies':['Alien']",
        "'movies':'[draft'",
        "'movies':[]",
        "'move':3",
        "'modes':{'a':[1]}",
        "'rule':null"
      })
  void otherUnknownFieldsAreIgnored(String field) {
    assertThat(Answers.json(query("'x':3," + field))).endsWith(PLAIN.replace('\'', '"'));
  }

  @Test
  void otherColumnsAreIgnored() {
    assertThat(FileResults.of("root;x;payout;roles;movies;move\n" + TREE + ";3;12;admin;Alien 3;4"))
        .containsExactly(Answers.json(query("'x':3")));
  }

  @Test
  void aKeptFieldIsNoSlip() {
    assertThat(
            Answers.json(
                Answers.outcome(Answers.settings("", true, "move"), query("'x':3,'move':[1]"))))
        .endsWith("\"blueWins\":true,\"kept\":{\"move\":[1]}}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'rules':'open','root':['1','2','3','null','4','5'],'x':'2'}",
        "{'rules':'open','root':['a','NULL'],'x':'a'}",
        "{'rules':'open','root':{'val':'a','left':{'val':'Null'}},'x':'a'}",
        "{'rules':'open','root':['a','b'],'moves':['null']}",
        "{'root':{'val':1,'left':{'val':'null','left':{'val':2}},'right':{'val':3}},'x':1}",
        "root = ['a','null'], x = 'a', rules = open",
        "root;x;rules\n['a','null'];a;open"
      })
  void nullInQuotesIsNoNode(String query) {
    assertThat(FileResults.of(query.replace('\'', '"')))
        .singleElement()
        .asString()
        .startsWith("invalid_field");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "root":[1,2,3,-1,4,5]                   | EVEN_N
          "root":[1,2,3,0,4,5]                    | EVEN_N
          "root":[1,2,3,-1,-1,4,5]                | VALUE_OUT_OF_RANGE
          "root":[1,2,3,-1,4,5],"n":5             | N_MISMATCH
          "root":[1,2,3,"",4,5]                   | INVALID_FIELD
          "root":[1,2,3,-1,-1,4,5],"rules":"open" | DUPLICATE_VALUE
          """)
  void aStandInForAMissingChildIsToldToBeNullAndNotToUseOpenRules(String fields, ErrorCode code) {
    Rejection rejection = Answers.rejection("{" + fields + ",\"x\":1}");
    assertThat(rejection.code()).isEqualTo(code);
    assertThat(rejection.message()).contains("missing child as null").doesNotContain("open");
  }

  @Test
  void theAdviceOnMissingChildrenComesOnlyWhereItApplies() {
    assertThat(Answers.rejection("['a','b','c','None','d'] x='a'").message())
        .contains("open rules", "missing child as null");
    assertThat(Answers.rejection("[5,-3,2,2] x=5 rules=open").message())
        .endsWith("values must differ");
  }

  private static String query(String fields) {
    return ("{'root':" + TREE + "," + fields + "}").replace('\'', '"');
  }

  private static String join(List<String[]> pairs, String format, String separator) {
    return pairs.stream()
        .map(pair -> format.formatted(pair[0], pair[1]))
        .collect(Collectors.joining(separator));
  }
}
