package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jdi.Location;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import dev.coyield.Co;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Builds that stop part-way, fail, or have unusual options leave nothing broken behind. */
final class BuildFaultsTest {
  private static final String OWNER =
      """
      import dev.coyield.*;
      import java.util.*;

      class Before { String word() { return new Object() { String it = "WORD"; }.it; } }

      public class Bell implements java.util.function.Supplier<Object> {
        private static class Clapper {
          @Coroutine Iterator<Object> swing() { Co.yield(new Before().word()); return Co.done(); }
        }
        @Coroutine Iterator<Object> ring() { Co.yield(new Clapper().swing().next() + VALUE); return Co.done(); }
        @Override public Object get() { return ring().next(); }
      }
      """;

  @TempDir Path work;
  private Path out;

  @BeforeEach
  void makeOutput() throws IOException {
    out = Files.createDirectories(work.resolve("out"));
  }

  private List<Path> sources(String word, String value, String other) throws IOException {
    return List.of(
        Files.writeString(
            work.resolve("Bell.java"), OWNER.replace("WORD", word).replace("VALUE", value)),
        Files.writeString(work.resolve("Other.java"), other));
  }

  private List<Path> sources(String word) throws IOException {
    return sources(word, "\"-" + word + "\"", "class Other {}");
  }

  /** Each moment between two classes stands for one at which the build is killed. */
  @Test
  void anOwnerOnDiskAlwaysRuns() throws Exception {
    Build first = Build.withProcessor(out, sources("ding"));
    List<Object> seen = new ArrayList<>();
    TaskListener look =
        new TaskListener() {
          @Override
          public void started(TaskEvent event) {
            if (event.getKind() == TaskEvent.Kind.GENERATE) {
              try {
                seen.add(Files.exists(out.resolve("Bell.class")) ? first.supply("Bell") : "absent");
              } catch (Exception | LinkageError e) {
                seen.add(e);
              }
            }
          }
        };
    assertThat(compile(sources("dong"), disk -> disk, look)).isEmpty();
    assertThat(seen.stream().distinct().toList()).containsExactly("ding-ding", "absent").inOrder();
    assertThat(first.supply("Bell")).isEqualTo("dong-dong");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "typo | class Other {}",
        "\"\" | class Other { int n = typo; }",
        "\"\" | class Other { Typo field; }",
        "\"\" | import no.Typo; class Other {}"
      })
  void aMendedBuildHasNoWarning(String value, String other) throws Exception {
    String[] seesItsOutput = {"-cp", Build.locationOf(Co.class) + File.pathSeparator + out};
    assertThat(Build.withProcessor(out, sources("a", value, other), seesItsOutput).problems())
        .isNotEmpty();
    Build mended = Build.withProcessor(out, sources("b"), seesItsOutput);
    assertThat(mended.problems()).isEmpty();
    assertThat(mended.supply("Bell")).isEqualTo("b-b");
  }

  @Test
  void sourcesThatWereAskedForAreKept() throws Exception {
    Build.withProcessor(out, sources("a"), "-proc:only", "-sourcepath", out.toString());
    assertThat(Files.exists(out.resolve("Bell_Coroutines.java"))).isTrue();
  }

  @Test
  void aBodySeesWhatTheBuildExportsAndNoMore() throws Exception {
    List<Path> sources =
        sources("a", "com.sun.tools.javac.util.Convert.quote(\"!\")", "class Other {}");
    assertThat(
            Build.withProcessor(
                    out, sources, "--add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED")
                .problems())
        .isEmpty();
    List<String> refused = Build.withProcessor(out, sources).problems();
    assertThat(refused).hasSize(1);
    assertThat(refused.get(0))
        .containsMatch("Bell.java:10: error: package com.sun.tools.javac.util is not");
  }

  @ParameterizedTest
  @ValueSource(strings = {"8", "10"})
  void anOldReleaseGetsOneError(String release) throws Exception {
    List<String> problems =
        Build.withProcessor(out, sources("a"), "--release", release, "-Xlint:-options").problems();
    assertThat(problems).hasSize(1);
    assertThat(problems.get(0)).contains("[coyield] Coroutines need Java 17");
  }

  @Test
  void theDebugOptionTakesOneValue() throws Exception {
    List<Path> sources = sources("a");
    assertThat(Build.withProcessor(out, sources, "-Acoyield.debug=generated").supply("Bell"))
        .isEqualTo("a-a");
    assertThat(
            Build.withProcessor(out, sources.subList(1, 2), "-Acoyield.debug=generated").problems())
        .isEmpty();
    for (String wrong : List.of("-Acoyield.debug", "-Acoyield.debug=true")) {
      assertThat(Build.withProcessor(out, sources, wrong).problems().get(0))
          .contains("[coyield] The option " + wrong + " is not known");
    }
  }

  @Test
  void aBuildIntoUnreadableMemoryLeavesTheDiskAlone() throws Exception {
    Build.withProcessor(out, sources("ding"));
    Map<Path, Object> before = classFiles();
    String log =
        compile(
            sources("dong"),
            disk ->
                new ForwardingJavaFileManager<>(disk) {
                  @Override
                  public JavaFileObject getJavaFileForOutput(
                      Location location, String name, JavaFileObject.Kind kind, FileObject sibling)
                      throws IOException {
                    return kind != JavaFileObject.Kind.CLASS
                        ? super.getJavaFileForOutput(location, name, kind, sibling)
                        : new SimpleJavaFileObject(URI.create("memory:/" + name), kind) {
                          @Override
                          public OutputStream openOutputStream() {
                            return OutputStream.nullOutputStream();
                          }
                        };
                  }
                },
            new TaskListener() {});
    assertThat(log).contains("must let the Filer read and write");
    assertThat(classFiles()).isEqualTo(before);
  }

  private Map<Path, Object> classFiles() throws IOException {
    Map<Path, Object> times = new TreeMap<>();
    try (Stream<Path> files = Files.list(out)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        times.put(file, Files.getLastModifiedTime(file));
      }
    }
    return times;
  }

  private String compile(
      List<Path> sources, UnaryOperator<JavaFileManager> host, TaskListener listener)
      throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    StringWriter log = new StringWriter();
    try (StandardJavaFileManager disk = javac.getStandardFileManager(null, null, UTF_8)) {
      List<String> options =
          List.of("-d", out.toString(), "-cp", Build.locationOf(Co.class).toString());
      JavacTask task =
          (JavacTask)
              javac.getTask(
                  log,
                  host.apply(disk),
                  null,
                  options,
                  null,
                  disk.getJavaFileObjectsFromPaths(sources));
      task.setProcessors(List.of(new CoroutineProcessor()));
      task.addTaskListener(listener);
      task.call();
    }
    return log.toString();
  }

  /** Kotlin and obfuscators write names that Java reserves. */
  @Test
  void aLibraryMayHaveKeywordsAsNames() throws Exception {
    String library =
        """
        package lib;
        class dq<iq> { public int cost() { return 6; } }
        public class Tool extends dq<String> {
          public enum Mode { FAST, defaulx, SLOW }
          public record Size(int neq) {}
          public static dq<String> base() { return new Tool(); }
          public static int price(dq<String> of) { return of.cost(); }
        }
        """;
    Path classes = work.resolve("classes");
    Build.plain(classes, List.of(Files.writeString(work.resolve("Tool.java"), library)));
    try (Stream<Path> files = Files.list(classes.resolve("lib"))) {
      for (Path file : files.toList()) {
        String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
        Files.delete(file);
        Files.writeString(
            file.resolveSibling(file.getFileName().toString().replace("dq", "do")),
            bytes
                .replace("defaulx", "default")
                .replace("lib/dq", "lib/do")
                .replace("iq", "if")
                .replace("neq", "new"),
            StandardCharsets.ISO_8859_1);
      }
    }
    String user =
        """
        import dev.coyield.*;
        import lib.Tool;
        public class User implements java.util.function.Supplier<Object> {
          @Coroutine Generator<Object> use() {
            var base = Tool.base();
            Co.yield(Tool.Mode.SLOW + " " + new Tool().cost() + " " + new Tool.Size(2));
            Co.yield(Tool.price(base));
            return Co.done();
          }
          public Object get() { return use().stream().toList().toString(); }
        }
        """;
    Build build =
        Build.withProcessor(
            classes,
            List.of(Files.writeString(work.resolve("User.java"), user)),
            "-cp",
            Build.locationOf(Co.class) + File.pathSeparator + classes);
    assertThat(build.problems()).isEmpty();
    assertThat(build.supply("User")).isEqualTo("[SLOW 6 Size[new=2], 6]");
  }

  @Test
  void aSavedValueMayHaveAClassThatWasCompiledFromTheFileOfAnother() throws Exception {
    String library = "class Shop { static Till till() { return new Till(); } } class Till {}";
    Build.plain(out, List.of(Files.writeString(work.resolve("Shop.java"), library)));
    String user =
        """
        import dev.coyield.*;
        class Clerk {
          @Coroutine Routine<Integer> work() { var till = Shop.till(); Co.yield(); return Co.result(till.hashCode()); }
        }
        """;
    Build build =
        Build.withProcessor(
            out,
            List.of(Files.writeString(work.resolve("Clerk.java"), user)),
            "-Xlint:all",
            "-cp",
            Build.locationOf(Co.class) + File.pathSeparator + out);
    assertThat(build.problems().stream().filter(each -> each.contains("_Coroutines"))).isEmpty();
    assertThat(Files.exists(out.resolve("Clerk.class"))).isTrue();
  }
}
