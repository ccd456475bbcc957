package io.treegame.format.parquet;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** DuckDB, which shares no code with the Parquet library that treegame uses. */
public final class DuckDb {
  private DuckDb() {}

  /** Writes the rows of a query to a file, with options such as {@code compression zstd}. */
  public static Path copy(String select, Path file, String... options) {
    String with = options.length == 0 ? "" : " (" + String.join(", ", options) + ")";
    rows("copy (" + select + ") to '" + file + "'" + with);
    return file;
  }

  /** Returns each row as its values between bars. */
  public static List<String> rows(String sql) {
    List<String> rows = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
      while (result != null && result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row.toString());
      }
    } catch (SQLException failure) {
      throw new AssertionError(failure);
    }
    return rows;
  }

  /** Returns "name|type" for each column of a query. */
  public static List<String> types(String select) {
    return rows("select column_name, column_type from (describe " + select + ")");
  }
}
