package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A generated file draws no warning, and suppresses none that it could not draw. */
final class SuppressionsTest {
  private static final String LIBRARY =
      """
      import java.util.*;
      public class Library {
        /** @deprecated In words only. */
        public static void old() {}
        @Deprecated(forRemoval = true) public static class Doomed {}
        @SuppressWarnings("removal") public static Doomed doomed() { return null; }
        @SuppressWarnings("rawtypes") public static List raw() { return null; }
        public static Aside aside() { return null; }
        public static void plain() {}
      }
      class Aside {}
      """;

  /** Statements of a routine, and what its file has to suppress beside {@code all}. */
  private record Case(String statements, List<String> lints) {
    Case(String statements, String... lints) {
      this(statements, List.of(lints));
    }

    @Override
    public String toString() {
      return statements;
    }
  }

  private static final List<Case> CASES =
      List.of(
          new Case("for (String s : List.of(\"a\")) { Co.yield(); Library.plain(); n += 1; }"),
          new Case("try (java.io.StringReader r = null) { Co.yield(); } finally { n++; }"),
          new Case("Co.yield(); Library.old();", "deprecation"),
          new Case("var d = Library.doomed(); Co.yield(); d.hashCode();", "removal"),
          new Case("var r = Library.raw(); Co.yield(); r.add(1);", "rawtypes", "unchecked"),
          new Case("var a = Library.aside(); Co.yield(); a.hashCode();"),
          new Case("switch (n) { case 1: Co.yield(); default: n++; }", "fallthrough"),
          new Case("Co.yield(); Co.yield(); n++; while (n > 0) Co.yield();", "fallthrough"),
          new Case("n <<= Co.await(Co.result(2L));", "cast", "lossy-conversions"),
          new Case("List<Long> l = (List<Long>) o; Co.yield(); l.size();", "cast", "unchecked"),
          new Case("Co.yield(); n /= 0; if (n > 0);", "divzero", "empty"),
          new Case("Co.yield(); new Library().plain();", "static"),
          new Case("Co.yield(); new Exception() {}.hashCode();", "serial"),
          new Case("try (java.io.StringReader r = null) {} finally { n++; }", "finally", "try"),
          new Case("@SuppressWarnings({\"preview\", \"PMD\"}) int i = 0; Co.yield();", "preview"));

  @TempDir Path work;

  @Test
  void eachFileSuppressesWhatItNeeds() throws IOException {
    List<Path> sources = new ArrayList<>();
    sources.add(Files.writeString(work.resolve("Library.java"), LIBRARY));
    for (int i = 0; i < CASES.size(); i++) {
      String owner =
          """
          import dev.coyield.*;
          import java.util.*;
          class Case%d {
            @Coroutine static Routine<Void> run(int n, Object o) {
              %s
              return Co.done();
            }
          }
          """
              .formatted(i, CASES.get(i).statements());
      sources.add(Files.writeString(work.resolve("Case" + i + ".java"), owner));
    }
    Build build = Build.withProcessor(work.resolve("out"), sources, "-Xlint:all,-processing");

    assertThat(
            build.problems().stream()
                .filter(each -> each.contains("_Coroutines.java") || each.contains("error:")))
        .isEmpty();
    for (int i = 0; i < CASES.size(); i++) {
      List<String> expected = new ArrayList<>(List.of("all"));
      expected.addAll(CASES.get(i).lints());
      assertWithMessage("%s", CASES.get(i))
          .that(suppressedIn(work.resolve("out/Case" + i + "_Coroutines.java")))
          .containsExactlyElementsIn(expected);
    }
  }

  private static List<String> suppressedIn(Path generated) throws IOException {
    String text = Files.readString(generated);
    int start = text.indexOf("@SuppressWarnings");
    return Pattern.compile("\"([^\"]+)\"")
        .matcher(text.substring(start, text.indexOf(')', start)))
        .results()
        .map(found -> found.group(1))
        .toList();
  }
}
