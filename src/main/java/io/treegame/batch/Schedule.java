package io.treegame.batch;

import io.treegame.output.ByteBuilder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decides what each thread of a {@link BatchJob} reads and writes next.
 *
 * <p>A thread reads from the earliest input that nobody is reading. So all threads share one large
 * file, and they open further files when reading is what holds them up. No thread waits for its
 * turn to write: it leaves its results here, and whoever writes those before them goes on with
 * them.
 *
 * <p>Two limits bound the memory. Reading pauses while the waiting results fill a 32nd of the heap.
 * And a further file is opened only if the estimates for all open ones fit in half of the heap.
 */
final class Schedule {
  private final List<InputFile> files;
  private final Function<InputFile, Task> start;
  private final Consumer<Task> whenDone;
  private final boolean sharesOutput;
  private final long maxWaitingBytes;
  private final long maxReaderBytes;

  /** The inputs that have more to read, in order. */
  private final List<Slot> open = new ArrayList<>();

  /** The inputs that were started, from the earliest one that is not done. */
  private final Deque<Slot> started = new ArrayDeque<>();

  private int next;
  private long waitingBytes;
  private long readerBytes;

  /** An input's place in the schedule. */
  static final class Slot {
    final Task task;
    private final Deque<Turn> turns = new ArrayDeque<>(2);
    private boolean isBeingRead;
    private boolean isDone;
    private long waitingBytes;

    private Slot(Task task) {
      this.task = task;
    }
  }

  /** A chunk's place in the output, and its results. */
  static final class Turn {
    final Slot slot;
    final boolean isLast;
    final Tally tally = new Tally();
    ByteBuilder results = new ByteBuilder(0);
    private boolean awaitsWriter;

    private Turn(Slot slot, boolean isLast) {
      this.slot = slot;
      this.isLast = isLast;
    }
  }

  /**
   * Creates a schedule.
   *
   * @param whenDone gets each task whose results are written, in the order of the inputs
   * @param sharesOutput whether an input's results must wait for those of all earlier inputs
   */
  Schedule(
      List<InputFile> files,
      Function<InputFile, Task> start,
      Consumer<Task> whenDone,
      boolean sharesOutput,
      long heapBytes) {
    this.files = files;
    this.start = start;
    this.whenDone = whenDone;
    this.sharesOutput = sharesOutput;
    maxWaitingBytes = heapBytes / 32;
    maxReaderBytes = heapBytes / 2;
  }

  /** Waits for an input that this thread alone may read. Returns null once all have been read. */
  synchronized @Nullable Slot nextToRead() throws InterruptedException {
    while (!open.isEmpty() || next < files.size()) {
      Slot slot = firstReadable();
      if (slot != null) {
        slot.isBeingRead = true;
        return slot;
      }
      wait();
    }
    return null;
  }

  /** Lets the next thread read the input, and returns the turn of the chunk that was read. */
  synchronized Turn read(Slot slot, boolean isLast) {
    slot.isBeingRead = false;
    if (isLast) {
      open.remove(slot);
      readerBytes -= readerBytesOf(slot.task.file);
    }
    Turn turn = new Turn(slot, isLast);
    slot.turns.add(turn);
    notifyAll();
    return turn;
  }

  synchronized void solved(Turn turn) {
    turn.awaitsWriter = true;
    addWaiting(turn.slot, turn.results.array().length);
  }

  /** Returns the results that are due in this input's output, unless someone is writing to it. */
  synchronized @Nullable Turn nextToWrite(Slot own) {
    Slot slot = sharesOutput ? started.peek() : own;
    Turn turn = slot == null ? null : slot.turns.peek();
    if (turn == null || !turn.awaitsWriter) {
      return null;
    }
    turn.awaitsWriter = false;
    return turn;
  }

  synchronized void written(Turn turn) {
    turn.slot.turns.remove();
    turn.slot.isDone = turn.isLast;
    addWaiting(turn.slot, -turn.results.array().length);
    while (!started.isEmpty() && started.element().isDone) {
      whenDone.accept(started.remove().task);
    }
    notifyAll();
  }

  private @Nullable Slot firstReadable() {
    for (Slot slot : open) {
      // The earliest input counts only its own waiting results. Those of later inputs may be
      // waiting for it to end, so counting them could block it for ever.
      long waiting = slot == started.peek() ? slot.waitingBytes : waitingBytes;
      if (!slot.isBeingRead && waiting < maxWaitingBytes) {
        return slot;
      }
    }
    if (next == files.size() || waitingBytes >= maxWaitingBytes) {
      return null;
    }
    long needed = readerBytesOf(files.get(next));
    if (readerBytes + needed > maxReaderBytes) {
      return null;
    }
    readerBytes += needed;
    Slot slot = new Slot(start.apply(files.get(next++)));
    open.add(slot);
    started.add(slot);
    return slot;
  }

  /**
   * Returns the heap to set aside for an open input: 56 to 128 MiB, by its size. Even a tiny file
   * may need a large xz dictionary, and a bigger one may hold a huge query or Parquet row group. A
   * pipe takes the whole allowance, so that it is read alone: the program that writes to it may
   * create the next input only afterwards.
   */
  private long readerBytesOf(InputFile file) {
    long estimate = Math.min(128L << 20, (56L << 20) + 16 * file.size());
    return file.isPipe() ? maxReaderBytes : Math.min(estimate, maxReaderBytes);
  }

  private void addWaiting(Slot slot, long bytes) {
    slot.waitingBytes += bytes;
    waitingBytes += bytes;
  }
}
