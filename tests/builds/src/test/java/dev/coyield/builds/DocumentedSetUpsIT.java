package dev.coyield.builds;

import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each snippet that sets up a tool stands, as written, in a project that these tests build. */
class DocumentedSetUpsIT {
  @ParameterizedTest
  @CsvSource({
    "docs/maven.md, xml",
    "docs/other-tools.md, xml|proguard",
    "docs/libgdx.md, java(?=\\s+public class DoorGame)",
    "README.md, xml|kotlin"
  })
  void snippetsComeFromProjectsThatAreBuilt(String page, String languages) throws IOException {
    Path file = Path.of("../..", page);
    List<String> snippets =
        Pattern.compile("(?s)```(?:" + languages + ")\\R(.*?)```")
            .matcher(Files.readString(file))
            .results()
            .map(match -> match.group(1))
            .toList();
    assertWithMessage("snippets in %s", page).that(snippets).isNotEmpty();
    List<String> projectFiles = projectFiles();
    for (String snippet : snippets) {
      assertWithMessage("No file in src/it has this snippet of %s:\n%s", page, snippet)
          .that(projectFiles.stream().anyMatch(text -> text.contains(squeezed(snippet))))
          .isTrue();
    }
  }

  private static List<String> projectFiles() throws IOException {
    List<String> texts = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Path.of("src/it"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        texts.add(squeezed(Files.readString(file).replace("@project.version@", Packaged.VERSION)));
      }
    }
    return texts;
  }

  private static String squeezed(String text) {
    return text.replaceAll("\\s+", "");
  }
}
