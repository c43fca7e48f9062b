package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.coyield.processor.SavedGameEditsTest.in;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Co;
import dev.coyield.test.ShippedScripts;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How scripts are described, and how a later release finds them. */
final class ShippedScriptsTest {
  private static final String SMITH =
      """
      @Saveable class Smith {
        static final Signal<Void> BELL = new Signal<>();
        static { if (true) throw new AssertionError("describe has run the class"); }

        @Coroutine static Routine<Void> talk(int[] topics) {
          wait: Co.yield(BELL);
          Runnable bye = () -> {};
          Co.yield(Wait.until(() -> topics.length > 1));
          bye.run();
          return Co.done();
        }

        static class Apprentice {
          @Saveable @Coroutine Routine<Void> sweep() { Co.yield(); return Co.done(); }
        }
      }
      """;

  @TempDir Path work;
  private final List<URLClassLoader> loaders = new ArrayList<>();

  /** A compiled version of the game. */
  private record Release(Path classes, URLClassLoader loader) {
    String describe() {
      return ShippedScripts.describe(classes);
    }

    List<String> misfits(String shipped) throws Exception {
      return in(loader, () -> ShippedScripts.misfits(shipped));
    }
  }

  @AfterEach
  void close() throws IOException {
    for (URLClassLoader loader : loaders) {
      loader.close();
    }
  }

  private Build build(String source) throws IOException {
    Path folder = Files.createTempDirectory(work, "release");
    Path file =
        Files.writeString(
            folder.resolve("Game.java"), "package game; import dev.coyield.*;\n" + source);
    return Build.withProcessor(folder, List.of(file));
  }

  private Release release(String source) throws IOException {
    Build build = build(source);
    assertThat(build.problems()).isEmpty();
    loaders.add(build.load(Co.class.getClassLoader()));
    return new Release(build.output(), loaders.get(loaders.size() - 1));
  }

  @Test
  void aClassAFolderAndAJarGiveOneText() throws Exception {
    Release first = release(SMITH);
    String text = ShippedScripts.describe(first.loader().loadClass("game.Smith"));
    assertThat(text).contains("game.Smith$Apprentice");
    assertThat(ShippedScripts.describe(first.loader().loadClass("game.Smith$Apprentice")))
        .doesNotContain("talk");

    Path jar = work.resolve("game.jar");
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar.toString(), "-C", first.classes().toString(), ".");
    Release other = release(SMITH.replace("> 1", "> 2"));
    assertThat(in(other.loader(), () -> ShippedScripts.describe(jar))).isEqualTo(text);
    assertThat(first.describe()).isEqualTo(text);
    assertThat(other.describe()).isNotEqualTo(text);
  }

  @Test
  void releasesCanBeJoinedAndNotEdited() throws Exception {
    String first = release(SMITH).describe();
    String second = release(SMITH.replace("wait:", "rest:")).describe();
    Release today = release(SMITH.replace("wait:", "idle:"));
    String joined = first.strip() + second.replace("\n", "\r\n\r\n") + first;
    assertThat(today.misfits(joined)).hasSize(2);
    assertThrows(
        IllegalArgumentException.class, () -> today.misfits(first.replace("wait", "idle")));
    assertThrows(IllegalArgumentException.class, () -> today.misfits("scripts.txt"));
  }

  @Test
  void aMethodThatIsGoneHasOneMessageForEachPoint() throws Exception {
    List<String> misfits =
        release(SMITH.replace("talk", "chat")).misfits(release(SMITH).describe());
    assertThat(misfits).hasSize(2);
    assertThat(misfits.get(0)).contains("game.Smith.talk(Game.java:7)");
    assertThat(misfits.get(1)).contains("game.Smith.talk(Game.java:9)");
  }

  @Test
  void onlyWhatAJobWouldHoldMatters() throws Exception {
    String shipped = release(SMITH).describe();
    assertThat(release(SMITH.replaceAll(".*bye.*", "")).misfits(shipped)).isEmpty();
    List<String> misfits = release(SMITH.replace("BELL", "HORN")).misfits(shipped);
    assertThat(misfits).hasSize(1);
    assertThat(misfits.get(0)).contains("the constant game.Smith.BELL");
  }

  @Test
  void aFormerNameLeadsFromAClassThatIsGone() throws Exception {
    String shipped = release(SMITH.replace("(BELL)", "()")).describe();
    String moved =
        SMITH
            .replace("(BELL)", "()")
            .replace("class Smith", "class Forge")
            .replace(
                "@Coroutine static Routine<Void> talk", "%s @Coroutine static Routine<Void> chat")
            .replace("static class", "%s static class");
    List<String> misfits = release(moved.formatted("", "")).misfits(shipped);
    assertThat(misfits).hasSize(3);
    assertThat(misfits.get(0)).contains("found no game.Smith_");

    Release today =
        release(
            moved.formatted(
                "@Saveable(was = {\"idle\", \"Smith.talk\"})",
                "@Saveable(was = \"game.Smith.Apprentice\")"));
    assertThat(today.misfits(shipped)).isEmpty();
    assertThat(
            Files.readString(
                today
                    .classes()
                    .resolve(
                        "META-INF/native-image/dev.coyield/game.Forge_Coroutines/reflect-config.json")))
        .contains("\"game.Forge_Coroutines\"");
  }

  @Test
  void aNameThatTwoMethodsHaveGoesToTheOneThatFits() throws Exception {
    String talk =
        "@Coroutine static Routine<Void> %s() {\n Co.yield(Wait.%s); return Co.done(); }\n";
    String smith = "@Saveable class Smith { %s @Saveable(was = \"talk\") %s }";
    String shipped =
        release("@Saveable class Smith {" + talk.formatted("talk", "frames(1)") + "}").describe();
    String chat = talk.formatted("chat", "frames(2)");
    Release distinct = release(smith.formatted(talk.formatted("talk", "seconds(1)"), chat));
    // Only a routine that has not started could be either.
    assertThat(distinct.misfits(shipped).toString())
        .doesNotContain("saved at game.Smith.talk(Game.java:3)");
    Release alike = release(smith.formatted(talk.formatted("talk", "frames(3)"), chat));
    assertThat(alike.misfits(alike.describe())).isEmpty();
    assertThat(alike.misfits(shipped).toString())
        .containsMatch(
            "saved at game.Smith.talk\\(Game.java:3\\).*Let only one coroutine have that name");
  }

  @Test
  void aFormerNameMustBeAName() throws Exception {
    Build build =
        build(SMITH.replace("@Coroutine static", "@Saveable(was = \"talk()\") @Coroutine static"));
    assertThat(build.problems().toString()).containsMatch("Game.java:6: error.*has no name in it");
  }

  @Test
  void aCatalogueThatCannotBeLoadedIsNoMisfit() throws Exception {
    Release today = release(SMITH);
    String shipped = today.describe();
    Files.write(today.classes().resolve("game/Smith_Coroutines.class"), new byte[9]);
    IllegalStateException failure =
        assertThrows(IllegalStateException.class, () -> today.misfits(shipped));
    assertThat(failure).hasCauseThat().isInstanceOf(ClassFormatError.class);
    assertThat(failure).hasMessageThat().contains("game.Smith_Coroutines");
  }

  @Test
  void aThousandTwinsAreKeptApart() throws Exception {
    String shipped = release(script(i -> "Co.yield();")).describe();
    Release today = release(script(i -> i == 500 ? "Co.yield(); Thread.yield();" : "Co.yield();"));
    assertThat(today.misfits(shipped)).isEmpty();
  }

  private static String script(IntFunction<String> line) {
    return IntStream.range(0, 1000)
        .mapToObj(line)
        .collect(
            joining(
                "\n",
                "class Epic { @SuppressWarnings(\"coyield\") @Saveable @Coroutine static Routine<Void> run() {",
                "return Co.done(); } }"));
  }
}
