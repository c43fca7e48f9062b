package dev.coyield.builds;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.coyield.Routine;
import dev.coyield.processor.CoroutineProcessor;
import dev.coyield.test.TestScheduler;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;
import org.eclipse.jdt.internal.compiler.tool.EclipseCompiler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Eclipse's compiler in batch. */
class EcjIT {
  private static final Path RESOURCES = Path.of("../../processor/src/test/resources");
  private static final Path PROGRAMS = RESOURCES.resolve("programs");

  @TempDir Path work;

  private Run ecj(Game game, List<String> jvmOptions, String... options) throws Exception {
    Path ecj = Packaged.jar("org.eclipse.jdt", "ecj", System.getProperty("ecj.version"));
    List<String> arguments = new ArrayList<>(jvmOptions);
    arguments.addAll(
        List.of("-XX:TieredStopAtLevel=1", "-jar", ecj.toString(), "-17", "-d", "out"));
    arguments.addAll(List.of(options));
    // ecj ignores a processor path that comes before the class path.
    arguments.addAll(List.of("-processorpath", Packaged.PROCESSOR.toString(), "-warn:-resource"));
    arguments.addAll(game.sources());
    return Run.jdk(game.folder(), "java", arguments.toArray(String[]::new));
  }

  @Test
  void buildsAgainWithItsOwnOutputOnTheClassPath() throws Exception {
    Game game = Game.copyTo(work);
    String classPath =
        Packaged.RUNTIME + File.pathSeparator + Files.createDirectory(work.resolve("out"));
    assertThat(ecj(game, List.of(), "-cp", classPath).assertSuccess()).isEmpty();
    assertThat(game.play("out").output().strip()).isEqualTo(Game.FIRST_RESULT);
    assertThat(game.filesIn("out", "Bard_Coroutines.java")).hasSize(1);
    game.edit("Bard", "\"la\"", "\"mi\"");
    ecj(game, List.of(), "-cp", classPath).assertSuccess();
    assertThat(game.play("out").output().strip()).isEqualTo("hp=7 loot=1 long mi");
  }

  @Test
  void aFileWithOnlyABlockIsLinked() throws Exception {
    Game game = Game.copyTo(work);
    game.addBell();
    for (String other : game.sources()) {
      if (!other.endsWith("Bell.java")) {
        Files.delete(Path.of(other));
      }
    }
    assertThat(ecj(game, List.of(), "-cp", Packaged.RUNTIME.toString()).assertSuccess()).isEmpty();
    assertThat(game.ring("out")).isEqualTo("ding dong");
  }

  @Test
  void anErrorStandsOnItsLineAndTheClassIsNotWritten() throws Exception {
    Game game = Game.copyTo(work);
    game.edit("Bard", "Co.yield(song);", "synchronized (this) { Co.yield(song); }");
    String log = ecj(game, List.of(), "-cp", Packaged.RUNTIME.toString()).assertFailure();
    assertThat(log).containsMatch("(?s)Bard.java \\(at line 12\\).*\\[coyield\\].*synchronized");
    assertThat(log).contains("1 problem (1 error)");
    assertThat(game.filesIn("out", "Bard")).isEmpty();
  }

  @Test
  void withoutJavacBesideItTheRemedyIsNamed() throws Exception {
    List<String> withoutJavac = List.of("--limit-modules", "java.se,jdk.zipfs");
    String log =
        ecj(Game.copyTo(work), withoutJavac, "-cp", Packaged.RUNTIME.toString()).assertFailure();
    assertThat(log).contains("Run the compiler on a JDK");
    assertThat(log).contains("1 problem (1 error)");
  }

  @Test
  void aNamedModuleIsBuilt() throws Exception {
    Game game = Game.copyTo(work);
    Path declaration = work.resolve("src/main/java/module-info.java");
    Files.writeString(declaration, "module game { requires dev.coyield; }");
    ecj(game, List.of(), "-p", Packaged.RUNTIME.toString(), declaration.toString()).assertSuccess();
    String modules = "out" + File.pathSeparator + Packaged.RUNTIME;
    assertThat(Run.jdk(work, "java", "-p", modules, "-m", "game/game.Main").output().strip())
        .isEqualTo(Game.FIRST_RESULT);
  }

  /** Maven's and Tycho's plugins for ecj call it in this way. */
  @Test
  void aCallerOfJavaxToolsGetsLinkedClasses() throws Exception {
    Game game = Game.copyTo(work);
    File out = Files.createDirectory(work.resolve("out")).toFile();
    JavaCompiler ecj = new EclipseCompiler();
    StringWriter log = new StringWriter();
    try (StandardJavaFileManager files = ecj.getStandardFileManager(null, null, UTF_8)) {
      files.setLocation(StandardLocation.CLASS_OUTPUT, List.of(out));
      files.setLocation(StandardLocation.CLASS_PATH, List.of(Packaged.RUNTIME.toFile()));
      JavaCompiler.CompilationTask task =
          ecj.getTask(
              log,
              files,
              null,
              List.of("-17"),
              null,
              files.getJavaFileObjectsFromStrings(game.sources()));
      task.setProcessors(List.of(new CoroutineProcessor()));
      boolean succeeded = task.call();
      assertWithMessage(log.toString()).that(succeeded).isTrue();
    }
    assertThat(game.play("out").output().strip()).isEqualTo(Game.FIRST_RESULT);
  }

  /** The processor's language programs for Java 17: a file, or a folder with a {@code Main}. */
  static List<String> programs() throws IOException {
    try (Stream<Path> files = Files.list(PROGRAMS)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> !name.matches("java\\d+"))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("programs")
  void aProgramHasTheSameTraceAsUnderJavac(String program) throws Exception {
    List<String> common = new ArrayList<>(List.of("-nowarn", "-encoding", "UTF-8"));
    common.addAll(List.of("-cp", Packaged.RUNTIME.toString()));
    common.addAll(List.of("-processorpath", Packaged.PROCESSOR.toString()));
    for (Path root : List.of(PROGRAMS.resolve(program), RESOURCES.resolve("support"))) {
      try (Stream<Path> files = Files.walk(root)) {
        files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(common::add);
      }
    }
    StringWriter log = new StringWriter();
    PrintWriter out = new PrintWriter(log, true);
    int javac = ToolProvider.findFirst("javac").orElseThrow().run(out, out, into("javac", common));
    common.add(0, "-17");
    boolean ecj = BatchCompiler.compile(into("ecj", common), out, out, null);
    assertWithMessage(log.toString()).that(javac).isEqualTo(0);
    if (!ecj) {
      common.add(0, "-proc:none");
      boolean asPlainJava = BatchCompiler.compile(into("plain", common), out, out, null);
      assertWithMessage(log.toString()).that(asPlainJava).isFalse();
      abort("ecj refuses this program without the processor too.");
    }

    String main = program.endsWith(".java") ? program.replace(".java", "") : "Main";
    List<Object> expected = trace("javac", main);
    assertThat(expected.size()).isGreaterThan(2);
    assertThat(trace("ecj", main)).containsExactlyElementsIn(expected).inOrder();
  }

  private String[] into(String folder, List<String> arguments) throws IOException {
    String output = Files.createDirectory(work.resolve(folder)).toString();
    return Stream.concat(Stream.of("-d", output, "-s", output), arguments.stream())
        .toArray(String[]::new);
  }

  private List<Object> trace(String folder, String main) throws Exception {
    URL[] path = {work.resolve(folder).toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(path, Routine.class.getClassLoader())) {
      loader.setDefaultAssertionStatus(true);
      Routine<?> routine = (Routine<?>) loader.loadClass(main).getMethod("run").invoke(null);
      Object result = new TestScheduler().runUntilDone(routine);
      List<Object> trace =
          new ArrayList<>((List<?>) loader.loadClass("support.Script").getField("TRACE").get(null));
      trace.add("result " + result);
      return trace;
    }
  }
}
