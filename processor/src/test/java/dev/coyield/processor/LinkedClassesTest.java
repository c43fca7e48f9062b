package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.spy;

import dev.coyield.Co;
import dev.coyield.Routine;
import dev.coyield.test.TestScheduler;
import java.io.IOException;
import java.io.ObjectStreamClass;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What reflection, serialisation and frameworks see of an owner once it has been linked. */
final class LinkedClassesTest {
  @TempDir Path work;

  /** Compiles a serialisable class whose coroutine has this body, from line 7 on. */
  private Build compile(String body, String... options) throws IOException {
    String source =
        """
        import dev.coyield.*;
        public class Hero extends java.util.ArrayList<String> implements java.util.function.IntSupplier {
          private int hp = 3;
          public int getAsInt() { return hp; }
          @Coroutine
          public Routine<Object> act() {
        %s
          }
        }
        """;
    Path folder = Files.createTempDirectory(work, "build");
    Path file = Files.writeString(folder.resolve("Hero.java"), source.formatted(body));
    return Build.withProcessor(folder, List.of(file), options);
  }

  private interface Look<T> {
    T at(Class<?> hero) throws Exception;
  }

  private static <T> T look(Build build, Look<T> look) throws Exception {
    try (URLClassLoader loader = build.load(Co.class.getClassLoader())) {
      return look.at(loader.loadClass("Hero"));
    }
  }

  private static Object act(Object hero) {
    return new TestScheduler().runUntilDone(Routine.byName(hero, "act"));
  }

  private static Object run(Build build) throws Exception {
    return look(build, hero -> act(hero.getConstructor().newInstance()));
  }

  private static final String CLOSURES =
      """
      Co.yield();
      int before = modCount + hp;
      Object inner = new Object() {
        public String toString() { return Hero.super.toString() + modCount + hp + before; }
      };
      java.util.function.Supplier<String> lambda = () -> super.toString() + inner;
      Runnable saved = (Runnable & java.io.Serializable) () -> hp++;
      saved.run();
      return Co.result(lambda.get() + " " + inner.getClass().getName());
      """;

  @Test
  void noEditOfABodyChangesTheSerialVersionUid() throws Exception {
    Look<Long> uid = hero -> ObjectStreamClass.lookup(hero).getSerialVersionUID();
    long expected = look(compile("return Co.result(1);"), uid);
    assertThat(look(compile(CLOSURES), uid)).isEqualTo(expected);
    assertThat(look(compile(CLOSURES, "-Acoyield.debug=generated"), uid)).isEqualTo(expected);
  }

  @Test
  void onlyALocalClassStillNeedsAccessorsAndNoDeadLambdaIsLeft() throws Exception {
    List<String> methods =
        look(
            compile(CLOSURES),
            hero -> Stream.of(hero.getDeclaredMethods()).map(Method::getName).toList());
    assertThat(methods)
        .containsExactly(
            "getAsInt",
            "act",
            "act",
            "lambda$act$0",
            "lambda$act$1",
            "coyield$get$modCount",
            "coyield$call$super$java$util$ArrayList$toString");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-g", "-g:none", "-g:lines", "-g:vars", "-parameters"})
  void closuresTakeTheNamesOfTheOriginalsWhateverJavacRecords(String option) throws Exception {
    assertThat(run(compile(CLOSURES, option))).isEqualTo("[][]043 Hero$1");
  }

  @Test
  void lambdasThatShareABodyKeepTheirOwnCaptures() throws Exception {
    String body =
        """
        String word = "a" + hp;
        Co.yield();
        java.util.function.Supplier<String> captures = () -> word.toUpperCase();
        java.util.function.Function<String, String> takes = other -> other.toUpperCase();
        return Co.result(captures.get() + takes.apply("b"));
        """;
    assertThat(run(compile(body, "-g:none"))).isEqualTo("A3B");
  }

  private static final String WHERE =
      """
      Co.yield();
      return Co.result(java.lang.invoke.MethodHandles.lookup() + " " + StackWalker.getInstance()
          .walk(frames -> frames.findFirst().map(frame -> frame.getMethodName()).orElseThrow()));
      """;

  @Test
  void theBodyRunsAsAMethodOfItsOwner() throws Exception {
    assertThat(run(compile(WHERE))).isEqualTo("Hero act");
  }

  @Test
  void anOptionLeavesItInTheMachine() throws Exception {
    assertThat(run(compile(WHERE, "-Acoyield.debug=generated")))
        .isEqualTo("Hero_Coroutines$ActMachine resume");
  }

  @Test
  void aStepThatWouldNotFitStaysInItsMachineWithAWarning() throws Exception {
    String body = "int count = 0; Co.yield();\n%s Co.yield(); return Co.result(count + hp);";
    Build build = compile(body.formatted("count = 4;\n".repeat(11_000)));
    assertThat(build.problems().get(0))
        .containsMatch("Hero.java:6: warning: .* stays in its generated class");
    assertThat(run(build)).isEqualTo(7);
  }

  @Test
  void mockitoMocksAndSpiesAnOwner() throws Exception {
    look(
        compile("Co.yield(); return Co.result(getAsInt() + hp);"),
        hero -> {
          IntSupplier spy = spy((IntSupplier) hero.getConstructor().newInstance());
          doReturn(10).when(spy).getAsInt();
          assertThat(act(spy)).isEqualTo(13);
          assertThat(hero.getMethod("act").invoke(mock(hero))).isNull();
          return null;
        });
  }
}
