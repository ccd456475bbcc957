package io.treegame.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.format.Answers;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenRulesAndMovesTest {
  /** Single quotes stand for double ones in JSON. The outcome is a part of the result. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '§',
      textBlock =
          """
          {'root':['hall','den','yard','attic'],'x':'den','rules':'open'} | {'n':4,'x':'den','y':'hall','red':2,'blue':2,'blueWins':false,'winner':'draw'}
          {'root':[1,2,3,4,5,6,7,8,9,10,11],'moves':[3,4]} | {'n':11,'x':3,'y':4,'red':4,'blue':7,'blueWins':true,'winner':'blue','turn':'red','next':1}
          {'root':[1],'moves':[1]}                                      | 'winner':'red','turn':null,'next':null}
          {'root':[3,1,2],'moves':[],'scores':true}                     | 'next':3,'scores':[1,1,null]}
          {'rules':'open','root':[3,1,2],'x':3,'scores':true}           | 'scores':[null,1,1]}
          {'rules':'open','root':[0,-9223372036854775808,9223372036854775807],'x':0} | 'y':-9223372036854775808,
          {'rules':'open','root':['a','😀','\uff21'],'x':'a'}           | 'y':'\uff21'
          {'rules':'open','root':['None','7','Best'],'x':'Best'}        | 'x':'Best','y':'None'
          {'rules':'open','root':{'val':'a','right':{'val':'b'}},'x':'best'} | 'x':'a','y':'b'
          {'rules':'open','layout':'heap','root':[5,null,6,null,null,7],'x':7.0} | 'x':7,'y':6
          root = ["a","b"], moves = ["b"], rules = open                 | 'turn':'blue','next':'a'
          {'root':[1,2,3],'x':2,'moves':{'a':1},'moves':7,'rules':[1]}  | invalid_field
          {'root':[1,2,3],'x':2,'rules':'chess','rules':'go'}           | invalid_field
          {'root':[1,2],'x':1}                                          | open rules
          {'root':[1,2,9],'x':1}                                        | open rules
          {'rules':'open','root':[7,'8'],'x':7}                         | invalid_field
          {'rules':'open','root':['best'],'x':'best'}                   | invalid_field
          {'rules':'open','root':[9223372036854775808],'x':'best'}      | invalid_field
          {'rules':'open','root':[1e999999999,true],'x':'best'}         | invalid_field
          {'rules':'open','root':['7'],'x':7}                           | its labels are strings
          {'rules':'open','root':[7,8],'x':7,'y':7}                     | y_equals_x
          {'rules':'open','root':['a',null,'a'],'x':'a'}                | root[0] and root[2] are both
          {'rules':'open','root':['a',null,null,'b'],'x':'a'}           | orphan_node
          {'rules':'open','root':[],'moves':[]}                         | empty_tree
          {'rules':'open','root':[7,7],'n':3,'x':7}                     | n_mismatch
          {'root':[1,2],'moves':[9]}                                    | even_n
          {'root':[1,2,3],'moves':[2,2]}                                | illegal_move','message':'moves[1] is 2
          {'root':[1,2,3],'moves':[2,null]}                             | invalid_field
          {'root':[1,2,3],'moves':[2],'y':1}                            | invalid_field
          """)
  void answersOrRejects(String query, String outcome) {
    assertThat(Answers.json(query.replace('\'', '"'))).contains(outcome.replace('\'', '"'));
  }

  @Test
  void theSettingIsOnlyADefault() {
    var open = new QuerySettings(999, Layout.LEVEL, Rules.OPEN, "", false, List.of());
    assertThat(Answers.json(Answers.outcome(open, "{\"root\":[1,2],\"x\":1}"))).contains("draw");
    assertThat(Answers.json(Answers.outcome(open, "[1,2,3] 3 1 rules=classic"))).endsWith("false}");
  }

  /**
   * "Aa" and "BB" have the same hash code, and so do all strings that are made of as many of them.
   */
  @Test
  void aLongPathOfCollidingLabelsIsPlayedToItsEnd() {
    List<String> labels =
        IntStream.range(1 << 17, 1 << 18)
            .mapToObj(
                i -> '"' + Integer.toBinaryString(i).replace("0", "Aa").replace("1", "BB") + '"')
            .toList();
    String query =
        "{\"rules\":\"open\",\"root\":[%s],\"moves\":%s}"
            .formatted(String.join(",null,", labels), labels);
    assertThat(Answers.json(query)).contains("\"red\":1,\"blue\":131071,", "\"turn\":null");
  }
}
