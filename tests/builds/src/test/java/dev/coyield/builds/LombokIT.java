package dev.coyield.builds;

import static com.google.common.truth.Truth.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
}
