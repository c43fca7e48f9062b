package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;

import dev.coyield.Co;
import dev.coyield.Job;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What blocks do that plain Java cannot show: their names, traces, refusals and generated files.
 */
final class BlocksTest {
  @TempDir Path work;

  /** The members start on line 7. */
  private Path source(String members) throws IOException {
    String source =
        """
        import dev.coyield.*;
        import java.util.*;
        public class Shop implements java.util.function.Supplier<Object> {
          static final Scheduler ui = new Scheduler();
          static final List<Object> seen = new ArrayList<>();
          static void see(Job<?> job) { seen.add(job.name()); }
        %s
        }
        """;
    return Files.writeString(work.resolve("Shop.java"), source.formatted(members));
  }

  private Build compile(String members, String... options) throws IOException {
    return Build.withProcessor(work.resolve("out"), List.of(source(members)), options);
  }

  private String run(String members, String... options) throws Exception {
    Build build = compile(members, options);
    assertThat(build.problems()).isEmpty();
    return build.supply("Shop").toString();
  }

  @ParameterizedTest
  @CsvSource({"Co.yield(), -g", "Co.yield(), -g:none", "seen.size(), -g", "seen.size(), -g:none"})
  void theDefaultNameIsThatOfTheNearestMethodOrClass(String body, String option) throws Exception {
    String members =
        """
        static { see(ui.launch(BLOCK)); }
        static class Door {
          Job<?> field = ui.start(Co.routine(BLOCK));
          Door() { see(field); see(ui.launch(BLOCK)); }
          Door(int other) { see(field); }
        }
        static class Loop extends Scheduler { void spin() { see(launch(BLOCK)); } }
        void open() {
          Runnable plain = () -> see(ui.launch(BLOCK));
          plain.run();
          new Object() {
            { see(ui.launch(BLOCK)); }
            void changed() { see(ui.launch(BLOCK)); }
          }.changed();
          see(ui.launch("given", BLOCK));
        }
        @Coroutine Routine<Void> patrol() { see(ui.launch(BLOCK)); return Co.done(); }
        public Object get() {
          new Door(); new Door(1); new Loop().spin(); open(); ui.start(patrol());
          return seen;
        }
        """;
    assertThat(run(members.replace("BLOCK", "() -> " + body), option))
        .isEqualTo("[Shop, Door, Door, Door, spin, open, Shop, changed, given, patrol]");
  }

  /** Each pair compiles to the same code, of which javac then keeps one copy. */
  @Test
  void blocksThatLookAlikeKeepTheirOwnMachinesWithoutLineNumbers() throws Exception {
    String members =
        """
        public Object get() {
          Routine<String> word = Co.result("word"), other = Co.result("other");
          Routine<Integer> number = Co.result(3);
          for (int i = 0; i < 1; i++, ui.launch(() -> seen.add(Co.await(other)))) {
            ui.launch(() -> seen.add(Co.await(word)));
          }
          ui.launch(Shop::new);
          ui.launch(() -> seen.add(Co.await(number)));
          return seen;
        }
        """;
    assertThat(run(members, "-g:none")).isEqualTo("[word, other, 3]");
  }

  @Test
  void lookAlikesThatCannotBeToldApartAreRefused() throws Exception {
    String members =
        """
        public Object get() {
          List.of(1).forEach(each -> ui.launch(() -> Co.yield()));
          List.of(2).forEach(each -> ui.launch(() -> Co.yield()));
          return ui.jobs().size();
        }
        """;
    assertThat(run(members)).isEqualTo("2");
    assertThat(compile(members, "-g:none").problems().toString())
        .containsMatch("Shop.java:9: error: .* Compile with -g:lines");
    assertThat(Files.exists(work.resolve("out/Shop.class"))).isFalse();
  }

  @Test
  void aClassThatJavacLeavesOutIsRefused() throws Exception {
    String members =
        """
        public Object get() {
          return ui.launch(() -> {
            if (false) {
              class Purse { Object job = ui.launch(() -> Co.yield()); }
              Co.yield();
              seen.add(new Purse());
            }
          });
        }
        """;
    Build build = compile(members);
    if (build.problems().isEmpty()) { // A newer javac writes the class all the same.
      assertThat(((Job<?>) build.supply("Shop")).state()).isEqualTo(Job.State.COMPLETED);
    } else {
      assertThat(build.problems().toString())
          .containsMatch("Shop.java:8: error: .* never reached. Make it a member class");
    }
  }

  @Test
  void twoCapturesOfOneNameAreRefused() throws Exception {
    String members =
        """
        void sell(int tax) {
          class Purse { int coins = tax; }
          new Object() { void pay(int tax) { ui.launch(() -> Co.yield(Wait.frames(new Purse().coins + tax))); } };
        }
        public Object get() { return null; }
        """;
    assertThat(compile(members).problems().toString())
        .containsMatch("Shop.java:9: error: .* two variables of one name");
  }

  @Test
  void aTraceShowsTheLambdas() throws Exception {
    String members =
        """
        Routine<Integer> share(int by) {
          return Co.routine(() -> { Co.yield(); return 6 / by; });
        }
        public Object get() {
          ui.onError((job, failure) -> seen.addAll(List.of(failure.getStackTrace()).subList(0, 2)));
          new Object() { void click() { ui.launch(() -> Co.yield(share(0))); } }.click();
          ui.update(1);
          return seen;
        }
        """;
    assertThat(run(members))
        .matches(
            "\\[Shop.lambda\\$share\\$0\\(Shop.java:8\\), Shop\\$1.lambda\\$click\\$0\\(Shop.java:12\\)]");
  }

  @Test
  void aFileWithNoBlockThatSuspendsGetsNoGeneratedSource() throws Exception {
    String members =
        """
        Job<Void> launch(Co.Block block) { seen.add("my own"); return null; }
        public Object get() {
          java.util.concurrent.CountDownLatch latch = new java.util.concurrent.CountDownLatch(0);
          launch(() -> latch.await());
          see(ui.launch(() -> latch.await()));
          return seen;
        }
        """;
    assertThat(run(members)).isEqualTo("[my own, get]");
    assertThat(Build.sourcesIn(work.resolve("out"))).isEmpty();
  }

  @Test
  void aBlockThatWasNeverCompiledSaysSo() throws Exception {
    String members =
        """
        public Object get() {
          ui.onError((job, failure) -> seen.add(failure.getMessage()));
          ui.launch(() -> Co.yield());
          return seen;
        }
        """;
    assertThat(run(members, "-proc:none")).containsMatch("run as plain code.*coyield-processor");
  }

  @Test
  void aTypoInABlockIsReportedOnce() throws Exception {
    assertThat(
            compile("public Object get() { return ui.launch(() -> Co.yield(typo)); }").problems())
        .hasSize(1);
  }

  /** A processor that claims what it supports, and counts the classes that it is shown. */
  private static final class Other extends AbstractProcessor {
    private final String supported;
    private int classes;

    Other(String supported) {
      this.supported = supported;
    }

    @Override
    public Set<String> getSupportedAnnotationTypes() {
      return Set.of(supported);
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
      return SourceVersion.latestSupported();
    }

    @Override
    @SuppressWarnings("DoNotClaimAnnotations")
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      classes += round.getRootElements().toString().equals("[Shop]") ? 1 : 0;
      return true;
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "* | ''",
        "* | @Override",
        "Shop.Mark | @interface Mark {} @Coroutine Routine<Void> go() { return Co.done(); } @Mark"
      })
  void aLaterProcessorIsStillAskedAndNothingIsLeftUnclaimed(String supported, String annotation)
      throws Exception {
    Other later = new Other(supported);
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    StringWriter log = new StringWriter();
    List<String> options =
        List.of("-Xlint:all", "-cp", Build.locationOf(Co.class).toString(), "-d", work.toString());
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
      Path file =
          source(annotation + " public Object get() { return ui.launch(() -> Co.yield()); }");
      JavaCompiler.CompilationTask task =
          javac.getTask(log, files, null, options, null, files.getJavaFileObjects(file));
      task.setProcessors(List.of(new CoroutineProcessor(), new OwnAnnotations(), later));
      assertThat(task.call()).isTrue();
    }
    assertThat(later.classes).isEqualTo(1);
    assertThat(log.toString()).isEmpty();
  }

  @Test
  void aBlockThatNeverSuspendsClosesItsGenerator() throws Exception {
    String members =
        """
        @Coroutine Generator<Integer> rows() {
          try { Co.yield(1); } finally { seen.add("closed"); }
          return Co.done();
        }
        public Object get() {
          ui.launch(() -> { for (int row : rows()) { seen.add(row); break; } });
          return seen;
        }
        """;
    assertThat(run(members)).isEqualTo("[1, closed]");
  }

  @Test
  void aCaptureThatNeedsItsCapturedWildcardIsRefused() throws Exception {
    String members =
        """
        void grow(List<? extends Number> some) {
          Optional.of(some).ifPresent(same -> ui.launch(() -> { Co.yield(); same.add(same.get(0)); }));
        }
        public Object get() { return null; }
        """;
    assertThat(compile(members).problems().toString())
        .containsMatch("Shop.java:8: error: .* cannot be kept exactly");
  }
}
