package io.treegame.dlq;

import io.treegame.dlq.Recovered.Query;
import io.treegame.kafka.AddedHeaders;
import io.treegame.output.JsonLines;
import io.treegame.scan.StoredRecord;
import java.util.List;
import org.apache.kafka.common.header.Header;

/** Writes a dead letter as one line of JSON. {@link EditedLetters} reads such lines back. */
final class LetterPrinter {
  private LetterPrinter() {}

  static void print(StoredRecord letter, JsonLines out) {
    startLine(letter, out).bytes("key", letter.key());
    String omitted =
        letter.isWhole()
            ? letter.header(AddedHeaders.OMITTED_BYTES)
            : String.valueOf(letter.valueSize());
    if (omitted != null && omitted.matches("\\d{1,18}")) {
      out.json("value", "null").number("omittedBytes", Long.parseLong(omitted));
    } else {
      out.bytes("value", letter.isWhole() ? letter.value() : null);
    }
    endLine(letter.ownHeaders(), out);
  }

  /** Prints a letter with another query in place of its own. */
  static void print(StoredRecord letter, Query query, JsonLines out) {
    startLine(letter, out).bytes("key", query.key()).bytes("value", query.value());
    endLine(query.headers(), out);
  }

  private static JsonLines startLine(StoredRecord letter, JsonLines out) {
    return out.startObject()
        .text("source", letter.header(AddedHeaders.SOURCE))
        .text("code", letter.header(AddedHeaders.ERROR_CODE))
        .text("message", letter.header(AddedHeaders.ERROR_MESSAGE))
        .time("time", letter.time());
  }

  private static void endLine(List<Header> headers, JsonLines out) {
    // A list, because a record may have several headers of one name.
    out.startList("headers");
    for (Header header : headers) {
      out.startObject().text("key", header.key()).bytes("value", header.value()).endObject();
    }
    out.endList().endLine();
  }
}
