package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One program, saved in the ways that people save it, behaves the same. */
final class SourceFormsTest {
  private static final String PROGRAM =
      """
      import static dev.coyield.Co.await;
      import static dev.coyield.Co.done;

      import dev.coyield.*;
      import java.util.*;
      import java.util.function.Supplier;
      import java.util.stream.IntStream;

      public class Items implements Supplier<List<Object>> {
        private static final String LETTER = "\\u03a9";
        private int índice = 1;

        @Coroutine
        Iterator<Object> items(String café) { // é $L */
          Co.yield(café + LETTER + índice++);
          for (String line : \"""
              first $T
                second é
              \""".split("\\n")) {
            /* $> */ dev.coyield.Co.yield(line);
          }
          Co.yieldAll(ints().boxed());
          Co.yield("$" + '$' + "*/");
          return done();
        }

        @Coroutine
        static IntStream ints() {
          Co.yield('i');
          return Co.done();
        }

        @Coroutine
        Routine<Integer> fail() {
          Co.yield();
          return Co.result(1
              / await(Co.result(0)));
        }

        @Override
        public List<Object> get() {
          List<Object> all = new ArrayList<>();
          items("é").forEachRemaining(all::add);
          Scheduler scheduler = new Scheduler();
          scheduler.onError((job, failure) -> all.add(failure.getStackTrace()[0].toString()));
          scheduler.start(fail());
          scheduler.update(0);
          return all;
        }
      }
      """;

  @TempDir Path work;

  private void check(UnaryOperator<String> saving, Charset encoding, String folder)
      throws Exception {
    Path source = Files.createDirectories(work.resolve(folder)).resolve("Items.java");
    Files.writeString(source, saving.apply(PROGRAM), encoding);
    Build build =
        Build.withProcessor(
            source.resolveSibling("out put"),
            List.of(source),
            "-encoding",
            encoding.name(),
            "-Xlint:all");
    assertThat(build.problems()).isEmpty();
    assertThat((List<?>) build.supply("Items"))
        .containsExactly("éΩ1", "first $T", "  second é", 105, "$$*/", "Items.fail(Items.java:37)")
        .inOrder();
  }

  @ParameterizedTest
  @CsvSource({"UTF-8", "ISO-8859-1", "GBK", "UTF-16"})
  void encodings(String encoding) throws Exception {
    check(text -> text, Charset.forName(encoding), "src");
  }

  @Test
  void lineEndings() throws Exception {
    check(text -> text.replace("\n", "\r\n"), UTF_8, "windows");
    check(text -> text.replace("\n", "\r"), UTF_8, "classic");
  }

  @Test
  void tabs() throws Exception {
    check(text -> text.replaceAll("(?m)^    ", "\t\t"), UTF_8, "src");
  }

  @Test
  void unicodeEscapes() throws Exception {
    check(
        text ->
            text.replace("é", "\\u00e9")
                .replace("í", "\\u00ed")
                .replace("yield", "\\u0079ield")
                .replace("{", "\\u007b")
                .replace("}", "\\u007d"),
        Charset.forName("US-ASCII"),
        "src");
  }

  @Test
  void pathWithSpaces() throws Exception {
    check(text -> text, UTF_8, "my game #1 (100%)");
  }

  @Test
  void turkishLocale() throws Exception {
    Locale original = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr-TR"));
    try {
      check(text -> text, UTF_8, "src");
    } finally {
      Locale.setDefault(original);
    }
  }

  @Test
  void aConstantThatTheEncodingLacksIsEscaped() throws IOException {
    Path source = work.resolve("Items.java");
    Files.writeString(source, PROGRAM, Charset.forName("ISO-8859-1"));
    Build.withProcessor(work, List.of(source), "-encoding", "ISO-8859-1");
    assertThat(
            Files.readString(work.resolve("Items_Coroutines.java"), Charset.forName("ISO-8859-1")))
        .containsMatch("(?s)café.*\\\\u03a9");
  }
}
