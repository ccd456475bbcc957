package io.treegame.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.treegame.http.Reply;
import io.treegame.output.Slice;
import io.treegame.query.QuerySettings;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class PageEndpointTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          root = [3,9,20,null,null,15,7]                   | 3 9 20 - - 15 7    | []
          Input: root = [3,9,20,null,null,15,7]⏎Output: 3  | 3 9 20 - - 15 7    | []
          {"root":[3,9]}                                   | 3 9                | []
          [1, None, 2]                                     | 1 - 2              | []
          [1,2,3] 3 2                                      | 1 2 3              | [1]
          {"root":[1,"2","null",3],"x":"3"}                | 1 2 - 3            | [3]
          root = ["hall","den"], x = "den"                 | "hall" "den"       | [1]
          root = [hall, null, back yard], x = back yard    | "hall" - "back yard" | [2]
          root = ['a, b', c], moves = [c]                  | "a, b" "c"         | [1]
          [hall, 101, 2nd], x = 101                        | "hall" "101" "2nd" | [1]
          [kid's room, nan, den]                           | "kid's room" "nan" "den" | []
          [“hall”, ‘den’]                                  | "hall" "den"       | []
          3,9,20,null,null,15,7                            | 3 9 20 - - 15 7    | []
          [L, M, N]                                        | "L" "M" "N"        | []
          """)
  void aPasteLoads(String pasted, String labels, String moves) {
    Reply reply = answer(pasted);
    assertThat(reply.status()).as(new String(reply.body(), UTF_8)).isEqualTo(200);
    JsonNode view = JsonMapper.shared().readTree(reply.body());
    assertThat(
            String.join(
                " ",
                view.get("root")
                    .valueStream()
                    .map(it -> it.isNull() ? "-" : it.asString())
                    .toList()))
        .isEqualTo(labels);
    assertThat(view.get("moves")).hasToString(moves);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          hello                 | does not read as one tree (found 'hello'). Write
          {"x":1}               | does not read as one tree
          [1,2,3] 2             | does not read as one tree
          root = [1,2,3], y = 2 | does not read as one tree
          root = []             | has no nodes
          [1,"a",2]             | must be an integer, like the first label
          [hall, den, hall]     | are both
          [4,5,6], x = 9        | x is 9, but the tree has no such node
          """)
  void aBadPasteGetsItsCause(String pasted, String cause) {
    Reply reply = answer(pasted);
    assertThat(new String(reply.body(), UTF_8)).contains(cause);
    assertThat(reply.status()).isEqualTo(422);
  }

  private static Reply answer(String pasted) {
    return new PageEndpoint(QuerySettings.DEFAULT, bug -> fail("a bug", bug))
        .answer(Slice.of(pasted.replace('⏎', '\n').getBytes(UTF_8)));
  }
}
