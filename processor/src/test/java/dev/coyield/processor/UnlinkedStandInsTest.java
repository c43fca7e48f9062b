package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Co;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A generated source that some other tool compiles alone says why it cannot run. */
final class UnlinkedStandInsTest {
  @TempDir Path work;

  @ParameterizedTest
  @ValueSource(strings = {"secret", "shared", "hidden()", "new Hidden()"})
  void eachKindOfStandInNamesTheCause(String use) throws Exception {
    String owner =
        """
        import dev.coyield.*;
        import java.util.*;
        public class Owner implements java.util.function.Supplier<Object> {
          private int secret = 1;
          private static int shared = 2;
          private static int hidden() { return 3; }
          private static class Hidden {}
          @Coroutine Iterator<Object> items() { Co.yield(%s); return Co.done(); }
          public Object get() { return items().next(); }
        }
        """
            .formatted(use);
    Path out = work.resolve("out");
    Path source = Files.writeString(work.resolve("Owner.java"), owner);
    assertThat(Build.withProcessor(out, List.of(source)).supply("Owner")).isNotNull();

    String classPath = out + File.pathSeparator + Build.locationOf(Co.class);
    Build again = Build.plain(out, List.of(out.resolve("Owner_Coroutines.java")), "-cp", classPath);
    assertThat(again.problems()).isEmpty();
    assertThat(assertThrows(LinkageError.class, () -> again.supply("Owner")))
        .hasMessageThat()
        .contains("compiled without coyield's processor");
  }
}
