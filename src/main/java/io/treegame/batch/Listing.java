package io.treegame.batch;

import static java.nio.file.FileVisitResult.CONTINUE;
import static java.nio.file.FileVisitResult.SKIP_SUBTREE;

import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The files that the names on a command line stand for, and where they really are. */
final class Listing {
  private final List<InputFile> files = new ArrayList<>();

  /** The file system's own identity of each file, which is the same under any name. */
  private final Set<Object> fileKeys = new HashSet<>();

  /**
   * The real paths of the folders that are read, and of the files that may lie outside them: those
   * named on the command line, and the targets of links.
   */
  private final Set<Path> places = new HashSet<>();

  /** Checks that every file can be read. The name "-" means standard input. */
  Listing(List<String> names, Consumer<String> warnings) throws UnusableFileException {
    for (String name : names) {
      int before = files.size();
      try {
        add(name);
      } catch (IOException failure) {
        String culprit = failure instanceof FileSystemException about ? about.getFile() : name;
        throw new UnusableFileException(
            "cannot open " + culprit + ": " + UnusableFileException.reason(failure));
      }
      if (Files.isDirectory(Path.of(name, "_delta_log"))
          || Files.isDirectory(Path.of(name, ".hoodie"))) {
        warnings.accept(
            name + " is a Delta or Hudi table, whose removed files are read too; export it first");
      } else if (files.size() == before) {
        warnings.accept("found no file in " + name + "; names that start with . or _ are left out");
      }
    }
  }

  /** Resolves links and ".." as the system will, even if the path's end does not exist yet. */
  static Path realPath(Path path) throws IOException {
    Path real = Objects.requireNonNull(path.toAbsolutePath().getRoot());
    for (Path name : path.toAbsolutePath()) {
      real = real.resolve(name);
      real = Files.exists(real) ? real.toRealPath() : real.normalize();
    }
    return real;
  }

  List<InputFile> files() {
    return files;
  }

  /** Returns whether the file is one of the inputs, under whatever name. */
  boolean includes(Path file) throws IOException {
    return Files.isRegularFile(file) && fileKeys.contains(attributesOf(file).fileKey());
  }

  /** Returns whether a file of this name would be an input of the next run. */
  boolean wouldInclude(Path file) throws IOException {
    Path folder = file.toAbsolutePath().getParent();
    return folder != null && !isHidden(file) && places.contains(realPath(folder));
  }

  /** Returns whether a real path is an input or lies inside one. */
  boolean surrounds(Path real) {
    Path parent = real.getParent();
    return places.contains(real) || (parent != null && surrounds(parent));
  }

  /** Returns whether an input lies inside the folder with this real path. */
  boolean reachesInto(Path real) {
    return places.stream().anyMatch(place -> place.startsWith(real));
  }

  private void add(String name) throws IOException {
    Path path = Path.of(name);
    if (name.isEmpty()) {
      // Java takes it for the current folder, but it is more likely a variable that is not set.
      throw new NoSuchFileException("''");
    } else if (name.equals(InputFile.STANDARD_INPUT)) {
      add(name, name, Path.of("/dev/stdin"));
    } else if (Files.isDirectory(path)) {
      addFolder(path);
    } else {
      requireReadable(path);
      add(name, String.valueOf(path.getFileName()), path);
      places.add(realPath(path.toAbsolutePath().resolveSibling(".")).resolve(path.getFileName()));
      addPlaceOf(path);
    }
  }

  private void add(String name, String relativeName, Path file) throws IOException {
    BasicFileAttributes regular = Files.isRegularFile(file) ? attributesOf(file) : null;
    files.add(new InputFile(name, relativeName, regular == null ? -1 : regular.size()));
    if (regular != null) {
      fileKeys.add(regular.fileKey());
    }
  }

  private void addFolder(Path root) throws IOException {
    // Paths compare by their bytes, whatever the locale.
    Map<Path, InputFile> found = new TreeMap<>();
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes unused)
              throws IOException {
            if (isLeftOut(folder)) {
              return SKIP_SUBTREE;
            }
            places.add(folder.toRealPath());
            return CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            if (!isLeftOut(file)) {
              requireOrdinary(file, attributes);
              String relativeName = root.relativize(file).toString();
              found.put(file, new InputFile(file.toString(), relativeName, attributes.size()));
              fileKeys.add(attributes.fileKey());
              addPlaceOf(file);
            }
            return CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException failure)
              throws IOException {
            return isLeftOut(file) ? CONTINUE : super.visitFileFailed(file, failure);
          }

          private boolean isLeftOut(Path path) {
            return !path.equals(root) && isHidden(path);
          }
        });
    files.addAll(found.values());
  }

  private void addPlaceOf(Path file) throws IOException {
    // A link such as /dev/stdin may lead to a pipe or a deleted file, which has no place.
    if (Files.isSymbolicLink(file) && file.toFile().getCanonicalFile().isFile()) {
      places.add(file.toFile().getCanonicalFile().toPath());
    }
  }

  private static void requireOrdinary(Path file, BasicFileAttributes attributes)
      throws IOException {
    requireReadable(file);
    if (!attributes.isRegularFile()) {
      throw new FileSystemException(file.toString(), null, "it is a pipe, socket or device");
    }
    if (!file.toFile().exists()) {
      throw new FileSystemException(
          file.toString(), null, "its name is not in the locale's encoding; see LC_ALL");
    }
  }

  /**
   * Checks access without opening the file, because opening and closing a named pipe would
   * disconnect its writer.
   */
  private static void requireReadable(Path file) throws IOException {
    file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
  }

  private static boolean isHidden(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.startsWith(".") || name.startsWith("_");
  }

  private static BasicFileAttributes attributesOf(Path file) throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class);
  }
}
