package io.treegame.bench;

import io.treegame.stream.Tuning;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.Consumed;

/** The Kafka Streams application. Arguments: broker, group, input topic, output topic. */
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
        .mapValues(query -> Textbook.answer(query))
        .to(args[3]);
    new KafkaStreams(builder.build(), config).start();
  }
}
