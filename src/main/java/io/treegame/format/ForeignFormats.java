package io.treegame.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.treegame.format.spi.Cursor;
import io.treegame.format.spi.RegistryFrame;
import io.treegame.output.Slice;
import io.treegame.query.ErrorCode;
import io.treegame.query.InvalidQueryException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Tells the sender of a malformed value what it seems to be. Only values that could not be read
 * come here, so a wrong guess costs a misleading message, and never an answer.
 */
final class ForeignFormats {
  /**
   * Patterns for a value's first bytes, read as Latin-1 so that each byte is one character. The
   * first pattern that matches gives the description.
   */
  private static final List<Map.Entry<Pattern, String>> SIGNATURES =
      List.of(
          signature(
              "\37\213",
              "gzip; send it uncompressed, and let the producer's compression.type compress it"),
          signature("Obj\1", "a whole Avro container file; treegame send puts its rows on a topic"),
          signature(
              "\303\1",
              "Avro's single-object encoding; an Avro record is read only with a schema id, by a"
                  + " stream job with schema.registry.url"),
          signature("\377\376|\376\377|([ -~]\0){3}|(\0[ -~]){4}", "UTF-16; send it in UTF-8"),
          // Ordinary words are valid base64 too, so it must decode to the start of a query or gzip.
          signature(
              "\\s*+(?=e[w-z0-3]|W[w-z0-3]|I[g-v]|AAAA|H4sI|cm9vd|e[CD])[\\w+/]{12,}+={0,2}\\s*$",
              "base64; decode it before it is sent"),
          signature(
              "\0{5}.{4}",
              "framed with Apicurio's 8-byte id, which is not read; have the producer put the id in"
                  + " a header, or write 4 bytes with apicurio.registry.use-id=contentId"),
          signature(
              "\3[\0\5].{17}", "in the frame of AWS Glue's schema registry, which is not read"),
          signature(
              "\0.{5}",
              "Avro or Protobuf with %s; to read it, give the stream job a schema.registry.url"),
          signature(
              "(?![{\\[]).*[\0-\10]",
              "binary data, such as Protobuf or Avro without a schema id; a stream job needs"
                  + " that id and schema.registry.url, or input.format=protobuf for"
                  + " treegame.proto"));

  private static final int SAMPLE_BYTES = 64;

  private ForeignFormats() {}

  /**
   * Returns a better error for a value without a schema that could not be read, if there is one.
   */
  static InvalidQueryException explain(InvalidQueryException error, Slice value) {
    if (error.code != ErrorCode.MALFORMED) {
      return error;
    }
    Slice text = PlainDecoder.withoutFraming(value);
    if (text.length() - text.skipAll("[{").length() > Cursor.MAX_DEPTH) {
      return Cursor.tooDeep();
    }
    String sample = new String(text.limit(SAMPLE_BYTES).toArray(), ISO_8859_1);
    for (var signature : SIGNATURES) {
      if (signature.getKey().matcher(sample).lookingAt()) {
        String id = RegistryFrame.starts(value) ? RegistryFrame.schemaId(value).toString() : "";
        return InvalidQueryException.malformed(
            "the value seems to be " + signature.getValue().replace("%s", id));
      }
    }
    return error;
  }

  private static Map.Entry<Pattern, String> signature(String regex, String name) {
    return Map.entry(Pattern.compile(regex, Pattern.DOTALL), name);
  }
}
