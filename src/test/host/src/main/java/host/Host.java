package host;

import io.treegame.game.Tree;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Produced;
import org.slf4j.LoggerFactory;

/** Answers one opening in a Kafka Streams topology, without a broker, and logs the reply. */
public final class Host {
  private Host() {}

  public static void main(String[] args) {
    Tree tree = Tree.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
    Serde<Integer> numbers = Serdes.Integer();
    StreamsBuilder builder = new StreamsBuilder();
    builder.stream("openings", Consumed.with(numbers, numbers))
        .mapValues(x -> tree.bestReply(x))
        .to("replies", Produced.with(numbers, numbers));
    try (TopologyTestDriver driver = new TopologyTestDriver(builder.build())) {
      driver.createInputTopic("openings", numbers.serializer(), numbers.serializer()).pipeInput(3);
      var replies =
          driver.createOutputTopic("replies", numbers.deserializer(), numbers.deserializer());
      LoggerFactory.getLogger(Host.class).info("the best reply to 3 is {}", replies.readValue());
    }
  }
}
