package io.treegame.batch;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.batch.Schedule.Slot;
import io.treegame.batch.Schedule.Turn;
import io.treegame.e2e.Program;
import io.treegame.output.ByteBuilder;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class ScheduleTest {
  private static final long HEAP = 256 << 20;

  @Test
  void threadsShareTheEarliestInputAndOpenAnotherWhileThatIsBeingRead() throws Exception {
    Schedule schedule = schedule(true, 1, 2, 3);
    Slot first = schedule.nextToRead();
    Slot second = schedule.nextToRead();
    assertThat(second.task.file.size()).isEqualTo(2);
    schedule.read(second, false);
    schedule.read(first, false);
    assertThat(schedule.nextToRead()).isSameAs(first);
    assertThat(schedule.nextToRead()).isSameAs(second);
  }

  @ParameterizedTest
  @CsvSource({"true", "false"})
  void resultsWaitForEarlierInputsOnlyInASharedOutput(boolean shared) throws Exception {
    Schedule schedule = schedule(shared, 1, 2);
    schedule.nextToRead();
    Slot second = schedule.nextToRead();
    Turn turn = schedule.read(second, true);
    schedule.solved(turn);
    assertThat(schedule.nextToWrite(second)).isSameAs(shared ? null : turn);
  }

  @Test
  void waitingResultsStopAllReadingButThatOfTheEarliestInput() throws Exception {
    Schedule schedule = schedule(true, 1, 2);
    Slot first = schedule.nextToRead();
    Turn large = schedule.read(schedule.nextToRead(), false);
    large.results = new ByteBuilder((int) HEAP / 32);
    schedule.solved(large);
    FutureTask<Slot> waiting = waitingReader(schedule);
    schedule.read(first, false);
    assertThat(waiting.get()).isSameAs(first);
  }

  /** A size of -1 is a pipe. */
  @ParameterizedTest
  @CsvSource({"-1, 1", "1, -1", "100000000, 100000000"})
  void aPipeOrALargeFileInASmallHeapIsReadAlone(long one, long other) throws Exception {
    Schedule schedule = schedule(false, one, other);
    Slot first = schedule.nextToRead();
    FutureTask<Slot> waiting = waitingReader(schedule);
    schedule.read(first, true);
    assertThat(waiting.get()).isNotNull().isNotSameAs(first);
  }

  private static FutureTask<Slot> waitingReader(Schedule schedule) {
    FutureTask<Slot> next = new FutureTask<>(schedule::nextToRead);
    Thread thread = new Thread(next);
    thread.start();
    Program.await().until(() -> next.isDone() || thread.getState() == Thread.State.WAITING);
    assertThat(next).isNotDone();
    return next;
  }

  private static Schedule schedule(boolean shared, long... sizes) {
    List<InputFile> files =
        LongStream.of(sizes).mapToObj(size -> new InputFile("f", "f", size)).toList();
    return new Schedule(files, file -> new Task(file, null, null), task -> {}, shared, HEAP);
  }
}
