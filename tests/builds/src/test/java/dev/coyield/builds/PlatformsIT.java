package dev.coyield.builds;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.codehaus.mojo.animal_sniffer.SignatureChecker;
import org.codehaus.mojo.animal_sniffer.logging.PrintWriterLogger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;

/** The runtime and the program in {@code src/it/platforms}, for Android and for the browser. */
class PlatformsIT {
  private static final Path BUILT = Path.of(System.getProperty("it.projects"), "platforms/target");

  @TempDir Path work;

  private static void assertTours(Run run) {
    String output = run.assertSuccess();
    assertWithMessage(output)
        .that(output.lines().filter(line -> line.startsWith("tour: ")).toList())
        .containsExactly(
            "tour: main",
            "tour: cry 1 with 6",
            "tour: purse 6",
            "tour: gave up at frame 8",
            "tour: FAILED")
        .inOrder();
    assertWithMessage("the default report of a failure").that(output).contains("a loose stone");
  }

  @Test
  void onTheJvm() throws Exception {
    String classPath = BUILT.resolve("classes") + File.pathSeparator + Packaged.RUNTIME;
    assertTours(Run.jdk(work, "java", "-cp", classPath, "tour.Tour"));
  }

  @Test
  void asTeaVmsJavaScriptUnderNode() throws Exception {
    Path node = Tools.onPath("node").orElseGet(() -> Tools.missing("there is no node on the PATH"));
    String script = "require(process.argv[1]).main([], e => { if (e) throw e; })";
    assertTours(
        Run.of(
            work,
            List.of(
                node.toString(), "-e", script, BUILT.resolve("javascript/classes.js").toString())));
  }

  /** All of the runtime counts, whether or not the program reaches it. */
  @Test
  @EnabledForJreRange(max = JRE.JAVA_21, disabledReason = "This R8 cannot read a newer JDK.")
  void whatD8LeavesIsInAndroid26() throws Exception {
    Path desugared = android("D8", "--min-api", "26");
    Path api = Packaged.R8.resolveSibling("gummy-bears-api-26.signature");
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    try (InputStream signature = Files.newInputStream(api)) {
      SignatureChecker checker =
          new SignatureChecker(
              signature,
              Set.of("dev.coyield.*", "tour.*", "com.android.tools.r8.*"),
              new PrintWriterLogger(new PrintStream(log, true, UTF_8)));
      checker.setSourcePath(List.of());
      checker.process(desugared.toFile());
      assertWithMessage(log.toString(UTF_8)).that(checker.isSignatureBroken()).isFalse();
    }
    assertTours(Run.jdk(work, "java", "-cp", desugared.toString(), "tour.Tour"));
  }

  @Test
  @EnabledForJreRange(max = JRE.JAVA_21, disabledReason = "This R8 cannot read a newer JDK.")
  void r8NeedsOnlyTheRulesInTheJar() throws Exception {
    Path rules =
        Files.writeString(
            work.resolve("rules.pro"), "-keep class tour.Tour { public static void main(...); }");
    Path shrunk = android("R8", "--release", "--pg-conf", rules.toString());
    assertThat(Files.size(shrunk)).isLessThan(Files.size(Packaged.RUNTIME));
    assertTours(Run.jdk(work, "java", "-cp", shrunk.toString(), "tour.Tour"));
  }

  /** Runs one of Android's tools. It writes class files here, so that a JVM can run them. */
  private Path android(String tool, String... options) throws Exception {
    Run.jdk(work, "jar", "cf", "tour.jar", "-C", BUILT.resolve("classes").toString(), ".")
        .assertSuccess();
    List<String> arguments = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1", "-cp"));
    arguments.add(Packaged.R8.toString());
    arguments.addAll(List.of("com.android.tools.r8." + tool, "--classfile", "--output", "out.jar"));
    arguments.addAll(List.of("--lib", System.getProperty("java.home")));
    arguments.addAll(List.of(options));
    arguments.addAll(List.of("tour.jar", Packaged.RUNTIME.toString()));
    Run.jdk(work, "java", arguments.toArray(String[]::new)).assertSuccess();
    return work.resolve("out.jar");
  }
}
