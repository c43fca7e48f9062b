package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Co;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Signal;
import dev.coyield.spi.save.SaveForm;
import dev.coyield.spi.save.SaveLoader;
import dev.coyield.spi.save.SaveProblem;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a machine's table tells a snapshot about constants, and about what the script has made. */
final class SavedValuesTableTest {
  private static final Path MADE = Build.resource("saving/Made.java");
  private static final Pattern CASE =
      Pattern.compile("(?s)// it: ([^\\r\\n]*).*?public static \\S+ (\\w+)");

  private static URLClassLoader game;

  @BeforeAll
  static void compile(@TempDir Path work) throws IOException {
    Build build =
        Build.withProcessor(
            work, List.of(MADE, Build.resource("saving/Constants.java")), "-Xlint:all");
    assertThat(build.problems()).isEmpty();
    game = build.load(Co.class.getClassLoader());
  }

  @AfterAll
  static void close() throws IOException {
    game.close();
  }

  static Stream<Arguments> cases() throws IOException {
    return CASE.matcher(Files.readString(MADE))
        .results()
        .map(each -> Arguments.of(each.group(2), each.group(1)));
  }

  @ParameterizedTest(name = "{0}: {1}")
  @MethodSource("cases")
  void aMadeValueIsKeptUntilItMayHaveBeenGivenAway(String method, String expected)
      throws Exception {
    Routine<?> routine = started("game.Made", method);
    SaveForm form = SaveForm.of(routine);
    Object[] values = form.save(routine);
    int it =
        IntStream.range(0, values.length)
            .filter(i -> form.nameOfValue(i).equals("the variable 'it'"))
            .findFirst()
            .orElseThrow();
    int depth = form.madeDepth(it);
    String known =
        (depth == 0 ? "not made" : form.isKept(it) ? "kept" : "given away")
            + (depth > 1 ? ", depth " + depth : "")
            + (form.isSpare(it) ? ", spare" : "");
    assertThat(known).isEqualTo(expected);
    assertThat(values[it]).isNotNull();
  }

  @Test
  void aConstantIsReadOnlyForAValueOfItsType() throws Exception {
    Routine<?> routine = started("game.Constants", "guard");
    List<?> log = (List<?>) game.loadClass("game.Constants").getField("LOG").get(null);
    SaveForm form = SaveForm.of(routine);
    Object[] values = form.save(routine);
    assertThat(form.constantHolding(values[0])).isEqualTo("game.Constants.SECRET");
    assertThat(form.constantHolding(new Object())).isNull();

    SaveLoader loader = new SaveLoader(value -> false);
    loader.alsoSearch(game);
    loader.find(form.description(), form.outline(), new Object[0]);
    assertThat(loader.constant("game.Constants.SECRET")).isSameInstanceAs(values[0]);
    assertThat(assertThrows(SaveProblem.class, () -> loader.constant("game.Constants.LOG")))
        .hasMessageThat()
        .contains("no longer names");
    assertThat(log).isEmpty();

    assertThat(form.constantHolding(new Signal<>())).isNull();
    assertThat(log).containsExactly("Late is initialised");
    assertThat(form.constantHolding(loader.constant("game.Constants.Late.HORN")))
        .isEqualTo("game.Constants.Late.HORN");
  }

  private static Routine<?> started(String type, String method)
      throws ReflectiveOperationException {
    Routine<?> routine = (Routine<?>) game.loadClass(type).getMethod(method).invoke(null);
    new Scheduler().start(routine);
    return routine;
  }
}
