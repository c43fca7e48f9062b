package dev.coyield.examples.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each link in the documentation leads to a file, and to a heading in it if it names one. */
class LinksTest {
  private static final Pattern CODE = Pattern.compile("(?s)```.*?```");
  private static final Pattern LINK =
      Pattern.compile("]\\((?!https?:)([^)#\\s]*)(?:#([^)\\s]*))?\\)");

  static List<Path> pages() throws IOException {
    try (Stream<Path> top = Files.list(Path.of(".."));
        Stream<Path> docs = Files.list(Path.of("../docs"))) {
      return Stream.concat(top, docs)
          .filter(file -> file.toString().endsWith(".md"))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void noLinkIsBroken(Path page) throws IOException {
    List<String> broken = new ArrayList<>();
    for (MatchResult link : LINK.matcher(proseOf(page)).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      String anchor = link.group(2);
      if (!Files.exists(target) || (anchor != null && !anchorsOf(target).contains(anchor))) {
        broken.add(link.group());
      }
    }
    assertEquals(List.of(), broken, page::toString);
  }

  private static List<String> anchorsOf(Path page) throws IOException {
    return proseOf(page)
        .lines()
        .filter(line -> line.startsWith("#"))
        .map(
            line -> line.toLowerCase(Locale.ROOT).replaceAll("^#+ |[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static String proseOf(Path page) throws IOException {
    return CODE.matcher(Files.readString(page)).replaceAll("");
  }
}
