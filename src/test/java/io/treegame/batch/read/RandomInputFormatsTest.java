package io.treegame.batch.read;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.format.Answers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class RandomInputFormatsTest {
  @Property(seed = "1", tries = 3000, shrinking = ShrinkingMode.OFF)
  void everyInputFormatGivesTheSameAnswerAsPlainJson(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<RandomQueryWriter> queries =
        Stream.generate(() -> new RandomQueryWriter(random)).limit(1 + random.nextInt(5)).toList();
    byte[] bytes = fileOf(queries, random);
    assertThat(
            FileResults.of(
                random.nextInt(4) == 0 ? gzip(bytes) : bytes, pick(random, 1, 7, 99_999), 1 << 20))
        .as("%s", new String(bytes, UTF_8).replace("\0", "").replaceAll("\r\n?", "\n"))
        .isEqualTo(queries.stream().map(query -> Answers.json(query.clean())).toList());
  }

  static byte[] fileOf(List<RandomQueryWriter> queries, Random random) {
    String separator = pick(random, ",", ";", "\t");
    String file =
        switch (random.nextInt(5)) {
          case 0 ->
              queries.stream()
                  .map(RandomQueryWriter::json)
                  .collect(joining(pick(random, ",", ",\n"), pick(random, "[", "[\n"), "]"));
          case 1 ->
              queries.stream()
                  .map(query -> query.row(separator) + "\n")
                  .collect(
                      joining(
                          "",
                          pick(random, "", "Input data\n\n")
                              + "Y,note,Root,x\n".replace(",", separator),
                          ""));
          default ->
              queries.stream()
                  .map(query -> pick(random, query.json(), query.text(), query.pasted()))
                  .collect(joining("\n"));
        };
    file = file.replace("\n", pick(random, "\n", "\r\n", "\r"));
    return pick(
        random,
        file.getBytes(UTF_8),
        ("\uFEFF" + file).getBytes(pick(random, UTF_8, UTF_16LE, UTF_16BE)));
  }

  static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  @SafeVarargs
  private static <T> T pick(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
