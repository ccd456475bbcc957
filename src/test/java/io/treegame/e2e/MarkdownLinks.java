package io.treegame.e2e;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks the relative links of Markdown pages. It does not follow links to other sites. */
final class MarkdownLinks {
  /** What comes before the target of an inline link or image, a reference, or an HTML tag. */
  private static final Pattern LINK =
      Pattern.compile("(?m)(?:]\\(|^\\[[^]^]+]: +|\\b(?:href|src)=\")([^\\s)\"]+)");

  private static final Pattern HEADING = Pattern.compile("(?m)^#{1,6} +(.+)$");

  private MarkdownLinks() {}

  /** Returns "PAGE: TARGET" for each link whose file or heading is not in the folder. */
  static List<String> deadIn(Path folder) throws IOException {
    List<String> dead = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path page : files.filter(MarkdownLinks::isPage).sorted().toList()) {
        String prose = withoutCodeBlocks(page).replaceAll("`[^`]*`", "");
        for (String target : matches(LINK, prose)) {
          URI link = URI.create(target);
          if (!link.isAbsolute() && !resolves(link, page, folder)) {
            dead.add(folder.relativize(page) + ": " + target);
          }
        }
      }
    }
    return dead;
  }

  private static boolean resolves(URI link, Path page, Path folder) throws IOException {
    Path file = link.getPath().isEmpty() ? page : page.resolveSibling(link.getPath()).normalize();
    if (!file.startsWith(folder) || !Files.exists(file)) {
      return false;
    }
    return link.getFragment() == null
        || !isPage(file)
        || anchors(file).contains(link.getFragment());
  }

  /** Names headings as GitHub does: lower case, no punctuation, and a number after a repeat. */
  private static Set<String> anchors(Path page) throws IOException {
    Set<String> anchors = new HashSet<>();
    for (String heading : matches(HEADING, withoutCodeBlocks(page))) {
      String name =
          heading.strip().toLowerCase(Locale.ROOT).replaceAll("(?U)[^\\w -]", "").replace(' ', '-');
      String anchor = name;
      for (int repeat = 1; !anchors.add(anchor); repeat++) {
        anchor = name + "-" + repeat;
      }
    }
    return anchors;
  }

  private static String withoutCodeBlocks(Path page) throws IOException {
    return Files.readString(page).replaceAll("(?ms)^ *```.*?^ *```", "");
  }

  private static List<String> matches(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1)).toList();
  }

  private static boolean isPage(Path file) {
    return file.toString().endsWith(".md");
  }
}
