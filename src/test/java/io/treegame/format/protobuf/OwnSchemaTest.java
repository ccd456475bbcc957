package io.treegame.format.protobuf;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.TextFormat;
import io.treegame.format.Answers;
import io.treegame.format.PlainDecoder;
import io.treegame.format.spi.Decoder;
import io.treegame.format.spi.RegistryFrame;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.query.Field;
import io.treegame.query.QuerySettings;
import io.treegame.query.ResultField;
import io.treegame.query.Source;
import java.io.IOException;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnSchemaTest {
  private static final Decoder QUERIES = OwnSchema.queries(Answers.settings("", true));
  private static final Descriptor RESULT = Protos.type(Protos.OWN, "Result");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Query | id_number:0 root:[1,0,2,3] n:3 x_number:2 scores:true | {'id':0,'root':[1,null,2,3],'x':2,'scores':true}
          Query | root:[1,2,3] x_text:'best' y_number:3 layout:LAYOUT_HEAP | {'root':[1,2,3],'x':'best','y':3}
          Query | tree:[{number:0},{},{number:-4}] x_number:-4 y_number:0 rules:RULES_OPEN | {'root':[0,null,-4],'x':-4,'y':0,'rules':'open'}
          Query | tree:[{text:'a'},{text:''}] moves{nodes{text:''}} rules:RULES_OPEN | {'root':['a',''],'moves':[''],'rules':'open'}
          Query | root:[1,2,3] moves{} | {'root':[1,2,3],'moves':[]}
          Query | root:[1,2,3] | {'root':[1,2,3]}
          Query | root:1 tree{number:1} x_number:1 | {'root':[1],'tree':[1],'x':1}
          Batch | queries{root:[7,8] x_number:7} queries{} rules:RULES_OPEN | [{'root':[7,8],'x':7,'rules':'open'},{}]
          Batch | layout:LAYOUT_HEAP | []
          """)
  void aValueWithoutAFrameGetsTheResultOfItsJson(String message, String text, String json) {
    assertThat(resultOf(Slice.of(Protos.encode(Protos.OWN, message, text)), QUERIES))
        .isEqualTo(resultOf(Slice.of(json.replace('\'', '"')), PlainDecoder.INSTANCE));
  }

  @Test
  void jsonIsNamed() {
    assertThat(resultOf(Slice.of("{\"root\":[1],\"x\":1}"), QUERIES))
        .contains("malformed", "input.format=protobuf");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'id':'é','root':[1],'x':1,'user':7} | id_text:'é' n:1 x_number:1 red:1 blue:0 blue_wins:false kept{key:'user' value:'7'}
          {'root':[1,2,3],'x':2,'scores':true} | source:'in-0@5' n:3 x_number:2 y_number:1 red:1 blue:2 blue_wins:true scores:[2,0,1]
          {'id':-1,'root':['a','b'],'moves':['a'],'rules':'open'} | id_number:-1 n:2 x_text:'a' y_text:'b' red:1 blue:1 blue_wins:false winner:'draw' turn:'blue' next_text:'b'
          {'id':99999999999999999999,'root':[1],'x':2} | id_text:'99999999999999999999' source:'in-0@5' error{code:'x_not_in_tree' message:'x is 2, but the only node is 1'}
          """)
  void theLibraryReadsAResultAloneAndInABatch(String query, String expected) throws IOException {
    var outcome = Answers.outcome(Answers.settings("", false, "user"), query.replace('\'', '"'));
    var encoder = new ProtobufEncoder(new byte[0]);
    Source source = Source.partition("in", 0);
    ByteBuilder single = new ByteBuilder();
    encoder.write(outcome, source, 5, single);
    ByteBuilder batch = new ByteBuilder();
    encoder.startBatch(batch);
    encoder.writeItem(outcome, source, 5, batch);
    encoder.writeItem(outcome, source, 5, batch);
    encoder.endBatch(batch);

    assertThat(DynamicMessage.parseFrom(RESULT, single.toArray())).isEqualTo(result(expected));
    assertThat(DynamicMessage.parseFrom(RESULT, batch.toArray()))
        .isEqualTo(result(("results{" + expected + "}").repeat(2)));
  }

  @Test
  void aFrameLeadsToTheMessageResult() {
    ByteBuilder frame = new ByteBuilder();
    new ProtobufEncoder(RegistryFrame.of(7)).startBatch(frame);
    assertThat(frame.toArray()).containsExactly(0, 0, 0, 0, 7, 2, 2 * RESULT.getIndex());
  }

  @Test
  @SuppressWarnings("EnumOrdinal")
  void theSchemaHasEveryField() {
    Descriptor query = Protos.type(Protos.OWN, "Query");
    assertThat(Field.ALL)
        .allMatch(
            field ->
                query.getFields().stream()
                    .anyMatch(
                        one -> Meaning.nameOf(one, QuerySettings.DEFAULT).equals(field.label())));
    for (ResultField field : ResultField.values()) {
      assertThat(RESULT.findFieldByNumber(field.ordinal() + 1).getName())
          .matches(field.name().toLowerCase(Locale.ROOT) + "(_number)?");
    }
  }

  private static DynamicMessage result(String text) throws IOException {
    DynamicMessage.Builder message = DynamicMessage.newBuilder(RESULT);
    TextFormat.merge(text, message);
    return message.build();
  }

  private static String resultOf(Slice value, Decoder decoder) {
    return Answers.result(Answers.engine(Answers.settings("", true)), value, decoder);
  }
}
