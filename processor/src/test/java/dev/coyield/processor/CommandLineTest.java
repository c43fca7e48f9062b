package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.coyield.Co;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Plain javac and java, of the running JDK and of the one that {@code COYIELD_JDK21} names. */
@ParameterizedClass
@MethodSource("jdks")
final class CommandLineTest {
  private static final String RUNTIME = Build.locationOf(Co.class).toString();

  private static final String GAME =
      """
      package game;

      import dev.coyield.*;
      import java.util.*;

      public class Game {
        private static final int STEP = 2;

        public Game() {}

        @Coroutine
        static Iterator<Object> scores(int start) {
          for (var each : List.of(new ArrayList<>(List.of(start)), new LinkedHashSet<>(List.of(STEP)))) {
            Co.yield(each.iterator().next() + lib.Bonus.of(start).points());
          }
          return Co.done();
        }

        public static void main(String[] args) throws Exception {
          scores(1).forEachRemaining(System.out::print);
          System.out.print(Game.class.getDeclaredMethod("scores", int.class).getParameters()[0].getName());
        }
      }
      """;

  private static final String BONUS =
      """
      package lib;

      public record Bonus(int points) {
        public static Bonus of(int level) { return new Bonus(level * 10); }
      }
      """;

  @Parameter Path jdk;
  @TempDir Path work;

  private record Outcome(int status, String output) {}

  static Stream<Path> jdks() {
    return Stream.concat(
            Stream.of(System.getProperty("java.home")),
            Stream.ofNullable(System.getenv("COYIELD_JDK21")))
        .map(Path::of);
  }

  @Test
  void olderReleaseWithEveryLintAndDebugOption() throws Exception {
    write("game/Game.java", GAME);
    write("lib/Bonus.java", BONUS);
    succeed(
        javac(
            "--release",
            "17",
            "-Xlint:all",
            "-Werror",
            "-g",
            "-parameters",
            "-cp",
            RUNTIME,
            "-d",
            "out",
            "game/Game.java",
            "lib/Bonus.java"));
    assertThat(succeed(run("java", "-cp", path("out", RUNTIME), "game.Game")))
        .isEqualTo("1112start");
  }

  @Test
  void namedModulesOnTheModulePath() throws Exception {
    writeModules();
    succeed(run("javac", "-d", "mods/lib", "src/lib/module-info.java", "src/lib/lib/Bonus.java"));
    succeed(
        javac(
            "-Xlint:all",
            "-Werror",
            "-p",
            path("mods", RUNTIME),
            "-d",
            "out",
            "src/game/module-info.java",
            "src/game/game/Game.java"));
    assertThat(succeed(run("java", "-p", path("out", "mods", RUNTIME), "-m", "game/game.Game")))
        .isEqualTo("1112arg0");
  }

  @Test
  void severalModulesInOneCompilation() throws Exception {
    writeModules();
    succeed(javac("--module-source-path", "src", "-p", RUNTIME, "-d", "out", "-m", "game,lib"));
    assertThat(succeed(run("java", "-p", path("out", RUNTIME), "-m", "game/game.Game")))
        .isEqualTo("1112arg0");
  }

  @Test
  void previewFeatures() throws Exception {
    String release = succeed(run("javac", "-version")).replaceAll("(?s).*javac (\\d+).*", "$1");
    String preview =
        switch (release) {
          case "17" ->
              "switch ((Object) n) { case Integer i && i > 0 -> Co.yield(i); default -> Co.yield(0); }";
          case "21" -> "for (var _ : List.of(1)) Co.yield(n);";
          case "25" ->
              "switch ((long) n) { case byte small -> Co.yield((int) small); default -> Co.yield(0); }";
          default -> "";
        };
    assumeTrue(!preview.isEmpty(), "This test knows no preview feature of JDK " + release);
    write(
        "Preview.java",
        """
        import dev.coyield.*;
        import java.util.*;
        public class Preview {
          @Coroutine static Iterator<Integer> one(int n) { BODY return Co.done(); }
          public static void main(String[] args) { System.out.print(one(7).next()); }
        }
        """
            .replace("BODY", preview));
    succeed(
        javac(
            "--enable-preview", "--release", release, "-cp", RUNTIME, "-d", "out", "Preview.java"));
    assertThat(succeed(run("java", "--enable-preview", "-cp", path("out", RUNTIME), "Preview")))
        .isEqualTo("7");
  }

  @Test
  void aBodyMayUseClassesFromTheSourcePath() throws Exception {
    write("game/Game.java", GAME);
    write("lib/Bonus.java", BONUS);
    write("lib/Unrelated.java", "This file is not Java, and nothing should read it.");
    succeed(
        javac(
            "-sourcepath", ".", "-implicit:class", "-cp", RUNTIME, "-d", "out", "game/Game.java"));
    assertThat(succeed(run("java", "-cp", path("out", RUNTIME), "game.Game")))
        .isEqualTo("1112arg0");
  }

  @Test
  void aCoroutineFromTheSourcePathFailsTheBuild() throws Exception {
    write("game/Game.java", GAME);
    write("lib/Bonus.java", BONUS);
    write("Main.java", "class Main { void play() throws Exception { game.Game.main(null); } }");
    Outcome outcome = javac("-sourcepath", ".", "-cp", RUNTIME, "-d", "out", "Main.java");
    assertThat(outcome.status()).isNotEqualTo(0);
    assertThat(outcome.output())
        .containsMatch("Game.java:12: error: .*Name this file on javac's command line");
    assertThat(Files.exists(work.resolve("out/game/Game.class"))).isFalse();
  }

  @Test
  void withoutTheProcessorTheCallSaysHowToSetItUp() throws Exception {
    write("game/Game.java", GAME);
    write("lib/Bonus.java", BONUS);
    succeed(
        run(
            "javac",
            "-proc:none",
            "-cp",
            RUNTIME,
            "-d",
            "out",
            "game/Game.java",
            "lib/Bonus.java"));
    assertThat(run("java", "-cp", path("out", RUNTIME), "game.Game").output())
        .contains("coyield-processor");
  }

  private void writeModules() throws IOException {
    write("src/lib/module-info.java", "module lib { exports lib; }");
    write("src/lib/lib/Bonus.java", BONUS);
    write("src/game/module-info.java", "module game { requires dev.coyield; requires lib; }");
    write("src/game/game/Game.java", GAME);
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(work.resolve(name).getParent());
    Files.writeString(work.resolve(name), text);
  }

  private static String path(String... entries) {
    return String.join(File.pathSeparator, entries);
  }

  private Outcome javac(String... arguments) throws Exception {
    String processor = Build.processorPath();
    return run(
        "javac",
        Stream.concat(Stream.of("-processorpath", processor), Stream.of(arguments))
            .toArray(String[]::new));
  }

  private Outcome run(String tool, String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(jdk.resolve("bin").resolve(tool).toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(work.toFile()).redirectErrorStream(true);
    builder
        .environment()
        .keySet()
        .removeAll(List.of("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"));
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Outcome(process.waitFor(), output);
  }

  private static String succeed(Outcome outcome) {
    assertWithMessage(outcome.output()).that(outcome.status()).isEqualTo(0);
    return outcome.output();
  }
}
