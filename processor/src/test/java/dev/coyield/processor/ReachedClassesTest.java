package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;

import dev.coyield.Co;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A build that compiles one owner reads only as much of the project as its coroutines can use. */
final class ReachedClassesTest {
  private static final String PROJECT =
      """
      class Inn { Inn(LibBuilder by) {} LibCellar cellar; LibRoom room() { return new LibRoom(); } }
      class LibRoom { LibRoom() {} LibRoom(LibCarpenter by) {} LibNeighbour inn; int beds = 2; }
      class Town { static Inn inn = new Inn(null); }
      class Law { static int tax = 1; public LibMayor mayor() { return null; } }
      class Realm extends Town {}
      class LibBuilder {} class LibCellar {} class LibCarpenter {} class LibNeighbour {} class LibMayor {}
      """;

  private static final String OWNER =
      """
      import dev.coyield.*;
      import java.util.*;

      public class Trip extends Realm implements java.util.function.Supplier<Object> {
        static class Night {
          @Coroutine Iterator<Integer> beds() {
            int cellar = Law.tax;
            Co.yield(inn.room().beds + cellar);
            return Co.done();
          }
        }
        @Override public Object get() { return new Night().beds().next(); }
      }
      """;

  @TempDir Path work;

  @Test
  void aClassThatNoBodyNamesKeepsOnlyWhatCanFollowADot() throws Exception {
    Path out = work.resolve("out");
    List<Path> project = new ArrayList<>();
    for (String declaration : PROJECT.split("(?=class )", -1)) {
      project.add(
          Files.writeString(work.resolve(declaration.split(" ", -1)[1] + ".java"), declaration));
    }
    assertThat(Build.plain(out, project).problems()).isEmpty();

    String log = compileVerbosely(Files.writeString(work.resolve("Trip.java"), OWNER), out);

    assertThat(
            Pattern.compile("loading .*\\b(Lib\\w+)\\.class")
                .matcher(log)
                .results()
                .map(match -> match.group(1))
                .toList())
        .containsExactly("LibRoom");
    assertThat(new Build(out, List.of()).supply("Trip")).isEqualTo(3);
  }

  private static String compileVerbosely(Path source, Path out) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    StringWriter log = new StringWriter();
    String classPath = Build.locationOf(Co.class) + File.pathSeparator + out;
    List<String> options = List.of("-verbose", "-cp", classPath, "-d", out.toString());
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
      JavaCompiler.CompilationTask task =
          javac.getTask(log, files, null, options, null, files.getJavaFileObjects(source));
      task.setProcessors(List.of(new CoroutineProcessor()));
      assertThat(task.call()).isTrue();
    }
    return log.toString();
  }
}
