package io.treegame.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MarkdownLinksTest {
  @Test
  void findsMissingFilesAndHeadingsAndIgnoresCode(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("b.md"), "# Files: `solve`\n## Twice\n## Twice\n");
    Files.writeString(
        folder.resolve("a.md"),
        """
        # Top
        [good](b.md#files-solve) [good](b.md#twice-1) [good](#top) [far](https://example.org/a)
        `[code](code.md)` ![bad](gone.png) [`bad`](b.md#gone) [bad](#comment) [outside](..)
        <img src="gone.svg">
        ```sh
        # comment
        [code](code.md)
        ```
        [reference]: gone.md
        """);

    assertThat(MarkdownLinks.deadIn(folder))
        .containsExactly(
            "a.md: gone.png",
            "a.md: b.md#gone",
            "a.md: #comment",
            "a.md: ..",
            "a.md: gone.svg",
            "a.md: gone.md");
  }
}
