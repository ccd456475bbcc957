package io.treegame.format.parquet;

import static java.time.ZoneOffset.UTC;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;

import io.treegame.format.spi.BinaryTypes;
import io.treegame.output.Slice;
import io.treegame.query.Kind;
import io.treegame.query.Value;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.JulianFields;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;

/** The columns that hold a count of days or of parts of a second. Its text is that of ISO 8601. */
record Times(LongFunction<String> format, ToLongFunction<String> parse) implements Scalar {
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  static final Times DATE =
      new Times(
          days -> LocalDate.ofEpochDay(days).toString(),
          text -> (int) LocalDate.parse(text).toEpochDay());

  static Times time(TimeUnit unit) {
    long nanos = nanosIn(unit);
    return new Times(
        count -> ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(count * nanos)),
        text -> LocalTime.parse(text).toNanoOfDay() / nanos);
  }

  static Times timestamp(TimeUnit unit, boolean isUtc) {
    long nanos = nanosIn(unit);
    long perSecond = NANOS_PER_SECOND / nanos;
    return new Times(
        count -> {
          int fraction = (int) (Math.floorMod(count, perSecond) * nanos);
          var time = LocalDateTime.ofEpochSecond(Math.floorDiv(count, perSecond), fraction, UTC);
          return ISO_LOCAL_DATE_TIME.format(time) + (isUtc ? "Z" : "");
        },
        text -> {
          LocalDateTime time = LocalDateTime.parse(text.replace("Z", ""));
          return time.toEpochSecond(UTC) * perSecond + time.get(ChronoField.NANO_OF_SECOND) / nanos;
        });
  }

  @Override
  public Value read(long bits, Slice bytes) {
    try {
      return Scalar.string(format.apply(bits));
    } catch (DateTimeException outOfRange) {
      // Java cannot show every value, such as SQL's time 24:00. The count is shown instead.
      return Value.of(bits);
    }
  }

  /** Stores ISO 8601 text, or the count itself, which is how a date or time from Avro arrives. */
  @Override
  public Stored store(Value value) {
    return value.kind() == Kind.INTEGER
        ? Stored.of(value.integer())
        : exactly(Stored.of(parse.applyAsLong(value.text().text())), value);
  }

  private static long nanosIn(TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> 1_000_000;
      case MICROS -> 1_000;
      case NANOS -> 1;
    };
  }

  /**
   * Months, days and milliseconds. parquet-java marks such a column so that other programs read it
   * as all null, so no value fits it, and a kept one is written as a string.
   */
  record Interval() implements Scalar {
    @Override
    public Value read(long bits, Slice bytes) {
      return Value.of(Kind.STRING, BinaryTypes.duration(bytes));
    }

    @Override
    public Stored store(Value value) {
      throw new IllegalArgumentException("intervals are not written");
    }
  }

  /** INT96, which Spark writes by default: the nanoseconds of a day, and then its Julian number. */
  record LegacyTimestamp() implements Scalar {
    private static final int BYTES = 12;

    @Override
    public Value read(long bits, Slice bytes) {
      ByteBuffer parts = bytes.littleEndian();
      long nanos = parts.getLong();
      LocalDate day = LocalDate.EPOCH.with(JulianFields.JULIAN_DAY, parts.getInt());
      return Scalar.string(ISO_LOCAL_DATE_TIME.format(day.atStartOfDay().plusNanos(nanos)));
    }

    @Override
    public Stored store(Value value) {
      LocalDateTime time = LocalDateTime.parse(value.text().text());
      ByteBuffer parts = ByteBuffer.allocate(BYTES).order(ByteOrder.LITTLE_ENDIAN);
      parts.putLong(time.toLocalTime().toNanoOfDay());
      parts.putInt((int) time.getLong(JulianFields.JULIAN_DAY));
      return exactly(Stored.of(parts.array()), value);
    }
  }
}
