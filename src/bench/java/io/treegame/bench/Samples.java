package io.treegame.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** The measurements of one quantity, one for each round. */
final class Samples {
  private final List<Double> values = new ArrayList<>();

  void add(double value) {
    values.add(value);
    Collections.sort(values);
  }

  double median() {
    return (values.get((values.size() - 1) / 2) + values.get(values.size() / 2)) / 2;
  }

  double min() {
    return values.get(0);
  }

  double max() {
    return values.get(values.size() - 1);
  }

  @Override
  public String toString() {
    return rounded(median()) + " (" + rounded(min()) + " to " + rounded(max()) + ")";
  }

  /** Rounds to three significant digits, since the spread between rounds justifies no more. */
  static String rounded(double value) {
    return String.format(
        Locale.ROOT,
        "%,." + (value < 10 ? 2 : value < 100 ? 1 : 0) + "f",
        Double.parseDouble(String.format(Locale.ROOT, "%.2e", value)));
  }
}
