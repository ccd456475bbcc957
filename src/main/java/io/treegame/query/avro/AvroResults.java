package io.treegame.query.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.game.Tree;
import io.treegame.output.ByteBuilder;
import io.treegame.query.outcome.Answer;
import io.treegame.query.outcome.KeptField;
import io.treegame.query.outcome.Label;
import io.treegame.query.outcome.Outcome;
import io.treegame.query.outcome.QueryId;
import io.treegame.query.outcome.Rejection;
import io.treegame.query.outcome.ResultEncoder;
import io.treegame.query.outcome.Scores;
import io.treegame.query.outcome.Source;
import io.treegame.query.parsed.RegistryFrame;
import java.util.List;
import org.apache.avro.io.BinaryData;
import org.jspecify.annotations.Nullable;

/**
 * Encodes results by {@code schemas/result.avsc}, framed for the registry. The fields are written
 * in the order of that schema. Each thread needs an instance of its own.
 */
public final class AvroResults implements ResultEncoder {
  // Every field is a union, which starts with the index of its branch.
  private static final int NULL = 0;
  private static final int PRESENT = 1;
  private static final int STRING = 2;

  /** The count that ends an array or a map. */
  private static final int END = 0;

  /** The fields from {@code n} to {@code scores}. */
  private static final int ANSWER_FIELDS = 10;

  /** The fields from {@code id} to {@code kept}, which a result shares with a batch's item. */
  private static final int ITEM_FIELDS = 14;

  private final byte[] frame;
  private final byte[] scratch = new byte[10];

  public AvroResults(int schemaId) {
    this.frame = RegistryFrame.of(schemaId);
  }

  @Override
  public void write(Outcome outcome, Source source, long position, ByteBuilder out) {
    writeFields(outcome, source, position, out.add(frame));
    writeNulls(1, out);
  }

  @Override
  public void startBatch(ByteBuilder out) {
    writeNulls(ITEM_FIELDS, out.add(frame));
    writeLong(PRESENT, out);
  }

  @Override
  public void writeItem(Outcome outcome, Source batch, int index, ByteBuilder out) {
    // Each item is a block of its own, so the size of the batch need not be known in advance.
    writeLong(1, out);
    writeFields(outcome, batch, index, out);
  }

  @Override
  public void endBatch(ByteBuilder out) {
    writeLong(END, out);
  }

  private void writeFields(Outcome outcome, Source source, long position, ByteBuilder out) {
    writeId(outcome.id(), out);
    if (writeBranch(source.isNamedIn(outcome), out)) {
      writeString(source.at(position), out);
    }
    if (outcome instanceof Answer answer) {
      writeAnswer(answer, out);
      writeNulls(1, out);
    } else if (outcome instanceof Rejection rejection) {
      writeNulls(ANSWER_FIELDS, out);
      writeLong(PRESENT, out);
      writeString(rejection.code().label(), out);
      writeString(rejection.message(), out);
    }
    writeKept(outcome.kept(), out);
  }

  private void writeId(@Nullable QueryId id, ByteBuilder out) {
    if (id == null) {
      writeNulls(1, out);
      return;
    }
    String text = id.text();
    if (id.isNumber()) {
      try {
        writePresent(Long.parseLong(text), out);
        return;
      } catch (NumberFormatException tooLarge) {
        // It is written as a string below, so that no digit is lost.
      }
    }
    writeLong(STRING, out);
    writeString(text, out);
  }

  private void writeAnswer(Answer answer, ByteBuilder out) {
    writePresent(answer.n(), out);
    writeLabel(answer.x(), out);
    writeLabel(answer.y(), out);
    writePresent(answer.red(), out);
    writePresent(answer.blue(), out);
    writeLong(PRESENT, out);
    out.add(scratch, 0, BinaryData.encodeBoolean(answer.blueWins(), scratch, 0));
    Answer.Progress progress = answer.progress();
    writeOrNull(answer.namesWinner() ? answer.winner() : null, out);
    writeOrNull(progress == null ? null : progress.turnName(), out);
    writeLabel(progress == null ? null : progress.next(), out);
    Scores scores = answer.scores();
    if (scores == null) {
      writeNulls(1, out);
      return;
    }
    writePresent(scores.size(), out);
    for (int i = 0; i < scores.size(); i++) {
      writeOrNull(scores.get(i), out);
    }
    writeLong(END, out);
  }

  private void writeKept(List<KeptField> kept, ByteBuilder out) {
    if (writeBranch(!kept.isEmpty(), out)) {
      writeLong(kept.size(), out);
      for (KeptField field : kept) {
        writeString(field.name(), out);
        writeString(field.text(), out);
      }
      writeLong(END, out);
    }
  }

  private void writeLabel(@Nullable Label label, ByteBuilder out) {
    if (label == null) {
      writeNulls(1, out);
    } else if (label.isNumber()) {
      writePresent(label.number(), out);
    } else {
      writeLong(STRING, out);
      writeString(label.plain(), out);
    }
  }

  private void writeOrNull(@Nullable String text, ByteBuilder out) {
    writeBranch(text != null, out);
    if (text != null) {
      writeString(text, out);
    }
  }

  private void writeOrNull(int number, ByteBuilder out) {
    if (writeBranch(number != Tree.NONE, out)) {
      writeLong(number, out);
    }
  }

  private void writePresent(long number, ByteBuilder out) {
    writeLong(PRESENT, out);
    writeLong(number, out);
  }

  /** Writes the branch of an optional field, and returns whether its value has to follow. */
  private boolean writeBranch(boolean present, ByteBuilder out) {
    writeLong(present ? PRESENT : NULL, out);
    return present;
  }

  private void writeNulls(int fields, ByteBuilder out) {
    for (int i = 0; i < fields; i++) {
      writeLong(NULL, out);
    }
  }

  private void writeString(String text, ByteBuilder out) {
    byte[] utf8 = text.getBytes(UTF_8);
    writeLong(utf8.length, out);
    out.add(utf8);
  }

  /** Also writes an {@code int}, which Avro encodes in the same way. */
  private void writeLong(long number, ByteBuilder out) {
    out.add(scratch, 0, BinaryData.encodeLong(number, scratch, 0));
  }
}
