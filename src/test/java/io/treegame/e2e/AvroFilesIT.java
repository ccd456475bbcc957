package io.treegame.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AvroFilesIT {
  @TempDir Path folder;

  @Test
  void aBlockLargerThanTheHeapEndsTheRunAfterTheRowsBeforeIt() throws Exception {
    try (var out = new DataFileWriter<>(new GenericDatumWriter<>())) {
      out.setCodec(CodecFactory.zstandardCodec(1));
      out.create(Schema.create(Schema.Type.BYTES), folder.resolve("in").toFile());
      out.append(ByteBuffer.wrap(Pipeline.GOOD.getBytes(UTF_8)));
      out.sync();
      out.append(ByteBuffer.allocate(40 << 20));
    }
    Program run = Program.shell(folder, "cat in | JAVA_OPTS=-Xmx32m treegame solve").assertExit(3);
    assertThat(run.out().lines()).containsExactly("{" + Pipeline.ANSWER);
    assertThat(run.err()).contains("after Avro row 1, unpacking a block needs more memory");
  }

  @Test
  void textLoadsNoAvroClass() throws Exception {
    Program.shell(folder, "echo '[1] 1 1' | JAVA_OPTS=-Xlog:class+load:file=classes treegame solve")
        .assertExit(0);
    assertThat(Files.readString(folder.resolve("classes")))
        .contains("io.treegame.game.Tree")
        .doesNotContain("org.apache.avro", "io.treegame.format.avro");
  }
}
