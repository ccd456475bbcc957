package io.treegame.format.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.treegame.output.Slice;
import io.treegame.output.UserText;
import io.treegame.query.InvalidQueryException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Has Jackson find what is wrong with broken JSON, and puts that in words for users. */
final class JsonSyntax {
  /**
   * Jackson is asked only about an error within this many bytes of the start, because it copies
   * what it reads. A later error gets a plainer message.
   */
  private static final int MAX_BYTES = 1 << 20;

  private static final Pattern UNDEFINED = Pattern.compile("\\bundefined\\b");

  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
          // Canonicalizing would keep every key that senders make up in a shared symbol table.
          .disable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
          .build();

  private JsonSyntax() {}

  /** Returns the error for JSON that could not be read beyond {@code at}. */
  static InvalidQueryException errorIn(byte[] bytes, int from, int at, int end) {
    Slice json = new Slice(bytes, from, end);
    int index = at - from;
    Slice head = json.limit(index + 256);
    int notUtf8 = head.firstNonUtf8();
    if (notUtf8 >= 0 && notUtf8 <= index) {
      return InvalidQueryException.notUtf8(notUtf8);
    }
    if (index < MAX_BYTES) {
      // The cursor accepts undefined, but Jackson would report it in place of the real error. So it
      // becomes null, padded to the same length to keep the column numbers right.
      String chars = new String(bytes, from, head.length(), ISO_8859_1);
      byte[] known = UNDEFINED.matcher(chars).replaceAll("null     ").getBytes(ISO_8859_1);
      try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), known)) {
        parser.nextToken();
        parser.skipChildren().finishToken();
      } catch (StreamConstraintsException beyondJackson) {
        // The value is over one of Jackson's own limits, so it gets the plainer message below.
      } catch (JacksonException broken) {
        return InvalidQueryException.malformed(describe(broken));
      }
    }
    return InvalidQueryException.malformed(
        index == json.length()
            ? "the JSON is cut off: a closing \", ] or } is missing"
            : "broken JSON at byte " + (index + 1) + ": found " + json.skip(index).excerpt());
  }

  private static String describe(JacksonException broken) {
    String cause = broken.getOriginalMessage();
    if (cause.contains("end-of-input")) {
      return "the JSON is cut off"
          + where(broken.getLocation())
          + ": a closing \", ] or } is missing";
    }
    // Shorten Jackson's message, which quotes the input at length and suggests Jackson settings
    // that users cannot change.
    String brief =
        cause
            .replaceAll(" \\(code [^)]*\\)|, code \\d+| \\(for .*|: enable .*| \\(not recog.*", "")
            .replaceFirst("(was expecting|expected a valid value) \\(JSON .*", "expected a value")
            .replaceFirst("(?s)token '(.{32}).+': ", "token '$1...': ");
    return "broken JSON" + where(broken.getLocation()) + ": " + UserText.shortened(brief, 120);
  }

  private static String where(@Nullable TokenStreamLocation at) {
    if (at == null) {
      return "";
    }
    String column = "column " + at.getColumnNr();
    return at.getLineNr() == 1 ? " at " + column : " at its line " + at.getLineNr() + ", " + column;
  }
}
