package io.treegame.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.treegame.batch.Manifest.Entry;
import io.treegame.output.ByteBuilder;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOStream;
import org.jspecify.annotations.Nullable;

/**
 * A folder with one result file for each input, which a later run brings up to date. An input is
 * skipped if its name, its checksum, the settings and its result file are unchanged. File times do
 * not count, so an input that was downloaded again is skipped too.
 *
 * <p>A run is safe to kill because of the order of its steps:
 *
 * <ol>
 *   <li>{@code _SUCCESS} is removed before the first change.
 *   <li>Each result is written in a work folder, noted in the {@link Manifest}, and only then moved
 *       to its place.
 *   <li>The manifest is rewritten, the work folder is removed, the results are synced to the disk,
 *       and {@code _SUCCESS} is created.
 * </ol>
 */
public final class OutputFolder extends Output {
  private final Path root;
  private final Path success;
  private final Path workFolder;
  private final Inputs inputs;
  private final Format format;

  /** The program's version and every option that affects the results, as text. */
  private final String recipe;

  private final FileChannel lock;
  private final Manifest manifest;
  private final AtomicInteger tempFiles = new AtomicInteger();
  private final Set<String> failed = new ConcurrentSkipListSet<>();
  private boolean isChanging;

  private OutputFolder(
      Path root, Inputs inputs, Format format, boolean withTurn, String version, FileChannel lock)
      throws IOException {
    super(
        format.writer(withTurn, inputs.options().withSource(), inputs.options().settings().keep()));
    this.root = root;
    this.inputs = inputs;
    this.format = format;
    this.lock = lock;
    Inputs.Options read = inputs.options();
    recipe =
        List.of(version, format, withTurn, read.withSource(), read.format(), read.settings())
            .toString();
    success = root.resolve("_SUCCESS");
    workFolder = root.resolve(".treegame-work");
    manifest = new Manifest(root.resolve(".treegame-manifest"));
  }

  /**
   * Locks the folder, and removes the results that no input of this run has any more.
   *
   * @param version that of the program, since another one may give other results
   */
  public static OutputFolder open(
      Path folder, Inputs inputs, Format format, boolean withTurn, String version)
      throws IOException {
    FileChannel lock = null;
    try {
      Path root = Listing.realPath(folder);
      ResultNames.requireApart(inputs.listing(), root, format);
      lock =
          FileChannel.open(Files.createDirectories(root).resolve(".treegame-lock"), CREATE, WRITE);
      if (lock.tryLock() == null) {
        throw new IOException("another run is writing to it");
      }
      OutputFolder output = new OutputFolder(root, inputs, format, withTurn, version, lock);
      output.removeStale();
      return output;
    } catch (IOException failure) {
      IOUtils.closeQuietly(lock);
      throw failure instanceof UnusableFileException
          ? failure
          : new UnusableFileException(
              "cannot write " + folder + ": " + UnusableFileException.reason(failure));
    }
  }

  /** Writes {@code _SUCCESS}, or throws if an input has no results. */
  @Override
  public void complete() throws IOException {
    try {
      // If _SUCCESS is still there, this run has skipped every input and changed nothing.
      if (!Files.exists(success)) {
        beginChange();
        for (String name : failed) {
          remove(name);
        }
        manifest.rewrite(newTempFile());
        FileUtils.deleteDirectory(workFolder.toFile());
        syncResults();
        if (failed.isEmpty()) {
          Files.createFile(success);
        }
      }
    } catch (IOException failure) {
      throw Destination.cannotWrite(root.toString(), failure);
    }
    if (!failed.isEmpty()) {
      throw new IOException(
          "%d of %d files could not be read, so there is no _SUCCESS; the others are done"
              .formatted(failed.size(), inputs.files().size()));
    }
  }

  @Override
  public void close() throws IOException {
    FileUtils.deleteQuietly(workFolder.toFile());
    lock.close();
  }

  @Override
  boolean isShared() {
    return false;
  }

  @Override
  Part partFor(InputFile file) {
    return new ResultFile(file);
  }

  private void removeStale() throws IOException {
    Set<String> stale = new TreeSet<>(manifest.earlierNames());
    inputs.files().forEach(file -> stale.remove(ResultNames.of(file, format)));
    if (inputs.files().isEmpty() && !stale.isEmpty()) {
      // An input volume that is not mounted looks like an empty folder, and must not cost the
      // results.
      throw new IOException("the input has no file, so all earlier results would be removed");
    }
    for (String name : stale) {
      remove(name);
    }
    if (!stale.isEmpty()) {
      inputs.warn(
          "dropped " + stale.size() + " of the earlier results, which no input has any more");
    }
  }

  /** Removes a result file if it is as we wrote it, and the folders that are empty without it. */
  private void remove(String name) throws IOException {
    beginChange();
    Path file = root.resolve(name).normalize();
    if (!folderOf(file).startsWith(root) || inputs.listing().surrounds(Listing.realPath(file))) {
      return;
    }
    if (!intactEntries(name).isEmpty()) {
      Files.delete(file);
    } else if (Files.isRegularFile(file)) {
      inputs.warn(
          file + " is no result of this run, but stays, because it is not as treegame wrote it");
    }
    for (Path folder = folderOf(file); !folder.equals(root); folder = folderOf(folder)) {
      if (Files.isDirectory(folder, NOFOLLOW_LINKS) && !folder.toFile().delete()) {
        return;
      }
    }
  }

  /** Returns the entries of earlier runs that describe the file as it is now. */
  private List<Entry> intactEntries(String name) throws IOException {
    Path file = root.resolve(name);
    List<Entry> entries = manifest.earlier(name);
    if (entries.isEmpty() || !Files.isRegularFile(file) || !Files.isReadable(file)) {
      return List.of();
    }
    String checksum = Manifest.checksumOf(file);
    return entries.stream().filter(entry -> entry.checksum().equals(checksum)).toList();
  }

  private synchronized void beginChange() throws IOException {
    if (!isChanging) {
      if (Files.deleteIfExists(success)) {
        sync(root);
      }
      FileUtils.deleteDirectory(workFolder.toFile());
      Files.createDirectory(workFolder);
      isChanging = true;
    }
  }

  private Path newTempFile() {
    return workFolder.resolve("." + tempFiles.incrementAndGet() + ".part");
  }

  /**
   * Syncs all results to the disk before {@code _SUCCESS} is created. Syncing each as it is written
   * would leave the cores idle. If the power fails before this, a rerun finds the damaged files by
   * their checksums.
   */
  private void syncResults() throws IOException {
    Set<Path> paths = new LinkedHashSet<>();
    for (String name : manifest.currentNames()) {
      for (Path path = root.resolve(name); !path.equals(root); path = folderOf(path)) {
        paths.add(path);
      }
    }
    paths.add(root);
    IOStream.adapt(paths.parallelStream()).forEach(OutputFolder::sync);
  }

  private static void sync(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      channel.force(true);
    } catch (IOException failure) {
      // Some network file systems cannot sync a folder.
      if (!Files.isDirectory(path)) {
        throw failure;
      }
    }
  }

  private static Path folderOf(Path file) {
    return Objects.requireNonNull(file.getParent());
  }

  /** A result file that is being written. */
  private record Draft(Path path, Destination destination, ResultWriter.Sink sink) {
    void close() throws IOException {
      sink.close();
      destination.close();
    }
  }

  private final class ResultFile implements Part {
    private final InputFile input;
    private final String name;
    private final Path target;
    private Map<String, Object> stampBefore = Map.of();
    private String inputChecksum = "";
    private @Nullable Draft draft;

    ResultFile(InputFile input) {
      this.input = input;
      name = ResultNames.of(input, format);
      target = root.resolve(name);
    }

    @Override
    public @Nullable Tally reuseOrBegin() throws IOException {
      try {
        stampBefore = stamp();
        inputChecksum = Manifest.checksumOf(input.path());
      } catch (IOException failure) {
        throw new UnreadableInputException(input, failure);
      }
      try {
        for (Entry entry : intactEntries(name)) {
          Tally tally = entry.tally();
          if (entry.origin().equals(origin(tally))) {
            manifest.confirm(entry);
            return tally;
          }
        }
        beginChange();
        Path path = newTempFile();
        Destination destination = Destination.through(path, target, target.toString());
        draft = new Draft(path, destination, writer.open(destination, workFolder));
        return null;
      } catch (IOException failure) {
        throw cannotWrite(failure);
      }
    }

    @Override
    public void write(ByteBuilder results) throws IOException {
      Objects.requireNonNull(draft).sink.write(results);
    }

    @Override
    public void end(Tally tally, @Nullable Map<String, String> keptTypes) throws IOException {
      requireUnchanged();
      Draft whole = Objects.requireNonNull(draft);
      whole.sink.declare(keptTypes);
      whole.sink.finish();
      try {
        manifest.add(new Entry(name, Manifest.checksumOf(whole.path), origin(tally), tally));
        if (!Files.isDirectory(folderOf(target))) {
          Files.createDirectories(folderOf(target));
        }
        Files.move(whole.path, target, StandardCopyOption.ATOMIC_MOVE);
        whole.close();
      } catch (IOException failure) {
        throw cannotWrite(failure);
      }
      draft = null;
    }

    @Override
    public void fail(UnreadableInputException failure) throws IOException {
      if (draft != null) {
        draft.close();
        draft = null;
      }
      beginChange();
      failed.add(name);
    }

    private IOException cannotWrite(IOException failure) {
      return Destination.cannotWrite(target.toString(), failure);
    }

    /**
     * Returns the {@link Entry#origin} of this run's result. The heap's size is part of it only if
     * a query was rejected as too large, since a larger heap might answer that query.
     */
    private String origin(Tally tally) {
      long heap = tally.tooLarge > 0 ? Runtime.getRuntime().maxMemory() : 0;
      String all = String.join("\0", recipe, input.name(), inputChecksum, Long.toString(heap));
      return UUID.nameUUIDFromBytes(all.getBytes(UTF_8)).toString();
    }

    private void requireUnchanged() throws UnreadableInputException {
      try {
        if (!stamp().equals(stampBefore)) {
          throw new IOException("it changed while it was read");
        }
      } catch (IOException failure) {
        throw new UnreadableInputException(input, failure);
      }
    }

    /**
     * Returns attributes that change when the input is written to. They include ctime, because a
     * program can set a file's mtime back, but not its ctime.
     */
    private Map<String, Object> stamp() throws IOException {
      return Files.readAttributes(input.path(), "unix:ctime,size,lastModifiedTime");
    }
  }
}
