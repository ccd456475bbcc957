package io.treegame.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.output.Slice;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HybridDecoderTest {
  private static final int COUNT = 5000;

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 15, 16, 17, 20})
  void readsWhatTheLibraryWritesInStepsOfAnySize(int width) throws IOException {
    Random random = new Random(width);
    int[] numbers = new int[COUNT];
    byte[] bytes;
    try (var encoder =
        new RunLengthBitPackingHybridEncoder(width, 64, 1 << 20, new HeapByteBufferAllocator())) {
      for (int at = 0; at < COUNT; ) {
        int number = random.nextInt(1 << width);
        int end = Math.min(COUNT, at + (random.nextInt(20) == 0 ? 1 + random.nextInt(200) : 1));
        for (; at < end; at++) {
          numbers[at] = number;
          encoder.writeInt(number);
        }
      }
      bytes = encoder.toBytes().toInputStream().readAllBytes();
    }
    Slice runs = new Slice(Arrays.copyOf(bytes, bytes.length + Levels.SLACK), 0, bytes.length);

    HybridDecoder ofIds = new HybridDecoder(runs, width);
    HybridDecoder ofLevels = new HybridDecoder(runs, width);
    long[] dictionary = LongStream.range(0, 1 << width).toArray();
    long[] ids = new long[COUNT];
    byte[] levels = new byte[COUNT + Levels.SLACK];
    boolean fitsLevels = 1 << width <= Levels.MAX + 1;
    for (int at = 0, end; at < COUNT; at = end) {
      end = Math.min(COUNT, at + random.nextInt(70));
      ofIds.readIds(dictionary, ids, at, end);
      if (fitsLevels) {
        ofLevels.readLevels(levels, at, end);
      }
    }

    assertThat(ids).isEqualTo(IntStream.of(numbers).asLongStream().toArray());
    if (fitsLevels) {
      assertThat(IntStream.range(0, COUNT).map(at -> levels[at]).toArray()).isEqualTo(numbers);
    }
  }
}
