package io.treegame.batch;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.databind.ObjectReader;
import tools.jackson.dataformat.csv.CsvFactory;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvReadFeature;
import tools.jackson.dataformat.csv.CsvSchema;

/** Splits one CSV row at a time, so that a broken row costs only itself. */
final class CsvRow {
  private static final CsvMapper CSV =
      new CsvMapper(
          CsvFactory.builder()
              .enable(CsvReadFeature.TRIM_SPACES)
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
              .build());

  private final ObjectReader reader;

  CsvRow(char separator) {
    reader =
        CSV.reader(CsvSchema.emptySchema().withColumnSeparator(separator))
            .with(CsvReadFeature.TRIM_SPACES);
  }

  /** Returns the cells, or null if the quoting is broken. */
  @Nullable List<String> split(String row) {
    List<String> cells = new ArrayList<>();
    try (JsonParser parser = reader.createParser(row)) {
      int rows = 0;
      for (JsonToken token; (token = parser.nextToken()) != null; ) {
        rows += token == JsonToken.START_ARRAY ? 1 : 0;
        if (token.isScalarValue()) {
          cells.add(parser.getString());
        }
      }
      return rows > 1 ? null : cells;
    } catch (JacksonException broken) {
      return null;
    }
  }
}
