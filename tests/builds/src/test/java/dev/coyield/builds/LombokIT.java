package dev.coyield.builds;

import static com.google.common.truth.Truth.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Lombok would rewrite in a coroutine is refused. {@code src/it} has what works. */
class LombokIT {
  private static final String SOURCE =
      """
      import dev.coyield.*;
      import java.util.Iterator;
      import lombok.*;

      class A { @Coroutine Iterator<String> f() { val s = "a"; Co.yield(s); return Co.done(); } }
      class B { @Locked @Coroutine Iterator<String> f() { Co.yield("a"); return Co.done(); } }
      class C { @Coroutine Iterator<String> f(@NonNull String s) { return Co.done(); } }
      @lombok.experimental.UtilityClass
      class D { @Coroutine Iterator<String> f() { return Co.done(); } }
      """;

  @Test
  void eachRewriteGetsOneErrorWithTheRemedy(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("Uses.java"), SOURCE);
    String lombok = Packaged.LOMBOK + File.pathSeparator;
    String log =
        Run.jdk(
                folder,
                "javac",
                "--should-stop=ifError=FLOW",
                "-cp",
                lombok + Packaged.RUNTIME,
                "-processorpath",
                lombok + Packaged.PROCESSOR,
                "Uses.java")
            .assertFailure();
    assertThat(log).containsMatch(":5: error: .*Write var");
    assertThat(log).containsMatch(":6: error: .*@Locked has no effect");
    assertThat(log).containsMatch(":7: error: .*@NonNull has no effect");
    assertThat(log).containsMatch(":9: error: .*Write static");
    assertThat(log).contains("4 errors");
  }

  /** Lombok claims all annotations here, so if it comes first, coyield misses the first round. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aBlockStandsInAMethodThatLombokRewrites(boolean lombokIsFirst, @TempDir Path folder)
      throws Exception {
    String source =
        """
        import dev.coyield.*;
        import lombok.*;

        @RequiredArgsConstructor
        public class Till {
          @Getter private final String town;

          @SneakyThrows
          Routine<String> count(@NonNull String coin) {
            val price = 2;
            val names = java.util.List.of(coin);
            return Co.routine(() -> {
              val first = names.get(0);
              Co.yield();
              return price + " " + first + " in " + getTown();
            });
          }

          public static void main(String[] args) {
            System.out.println(new Scheduler().runBlocking(new Till("Ur").count("gold")));
          }
        }
        """;
    Files.writeString(folder.resolve("Till.java"), source);
    String processors =
        lombokIsFirst
            ? Packaged.LOMBOK + File.pathSeparator + Packaged.PROCESSOR
            : Packaged.PROCESSOR + File.pathSeparator + Packaged.LOMBOK;
    String classPath =
        String.join(
            File.pathSeparator, ".", Packaged.LOMBOK.toString(), Packaged.RUNTIME.toString());
    Run.jdk(folder, "javac", "-cp", classPath, "-processorpath", processors, "Till.java")
        .assertSuccess();
    assertThat(Run.jdk(folder, "java", "-cp", classPath, "Till").output().strip())
        .isEqualTo("2 gold in Ur");
  }
}
