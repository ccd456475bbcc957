package io.treegame.bench;

import io.treegame.format.Engine;
import io.treegame.format.PlainDecoder;
import io.treegame.format.json.JsonEncoder;
import io.treegame.kafka.Tuning;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.query.MemoryLimit;
import io.treegame.query.Outcome;
import io.treegame.query.QuerySettings;
import io.treegame.query.Source;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.ValueMapper;

/**
 * The Kafka Streams application. Arguments: broker, group, input topic, output topic, solver,
 * format.
 */
public final class StreamsPeer {
  private StreamsPeer() {}

  public static void main(String[] args) {
    Properties config = new Properties();
    config.put(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG, args[0]);
    config.put(StreamsConfig.APPLICATION_ID_CONFIG, args[1]);
    config.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
    config.put(StreamsConfig.DEFAULT_KEY_SERDE_CLASS_CONFIG, Serdes.ByteArraySerde.class);
    config.put(StreamsConfig.DEFAULT_VALUE_SERDE_CLASS_CONFIG, Serdes.ByteArraySerde.class);
    Tuning.consumer().forEach((key, value) -> config.put(StreamsConfig.consumerPrefix(key), value));
    Tuning.producer().forEach((key, value) -> config.put(StreamsConfig.producerPrefix(key), value));
    StreamsBuilder builder = new StreamsBuilder();
    builder.stream(args[2], Consumed.with(Serdes.ByteArray(), Serdes.ByteArray()))
        .mapValues(
            Contender.valueOf(args[4]) == Contender.CORE
                ? core()
                : textbook(Format.valueOf(args[5])))
        .to(args[3]);
    new KafkaStreams(builder.build(), config).start();
  }

  private static ValueMapper<byte[], byte[]> textbook(Format format) {
    return format::textbookAnswer;
  }

  /** One engine is enough, because the application has one stream thread. */
  private static ValueMapper<byte[], byte[]> core() {
    Engine engine = new Engine(QuerySettings.DEFAULT, MemoryLimit.NONE, Throwable::printStackTrace);
    Source source = Source.partition("queries", 0);
    ByteBuilder json = new ByteBuilder();
    return query -> {
      Outcome outcome = engine.answer(Slice.of(query), PlainDecoder.INSTANCE);
      JsonEncoder.PLAIN.write(outcome, source, 0, json.cutTo(0));
      return json.toArray();
    };
  }
}
