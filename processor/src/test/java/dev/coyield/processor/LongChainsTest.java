package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * However long a chain of {@code else if} is, the generated source is shallow, or it is refused.
 */
final class LongChainsTest {
  private static final int BRANCHES = 500;

  /** The user's own file needs a deep stack, which depends on what the JIT has compiled so far. */
  private static final long STACK_BYTES = 16 << 20;

  @TempDir Path work;

  @Test
  void chainsWithAndWithoutSuspensionsAreFlat() throws Exception {
    Build build =
        compile(
            """
            @Coroutine static Iterator<Integer> yielding(int k) {
              %s else { Co.yield(-1); }
              Co.yield(0);
              return Co.done();
            }
            @Coroutine static Iterator<Integer> assigning(Object o) {
              for (int round = 0; round < 1; round++) {
                int v;
                if (!(o instanceof Integer k)) return Co.done();
                else %s else v = -1;
                java.util.function.IntSupplier captures = () -> v + k - k;
                o = captures.getAsInt();
              }
              Co.yield((Integer) o);
              return Co.done();
            }
            public List<Integer> get() {
              List<Integer> all = new ArrayList<>();
              for (int k : new int[] {0, 1, 250, 499, 500}) {
                yielding(k).forEachRemaining(all::add);
                assigning(k).forEachRemaining(all::add);
              }
              assigning("no number").forEachRemaining(all::add);
              return all;
            }
            """
                .formatted(chain("{ Co.yield(# + 1); }"), chain("v = 2 * #;")));

    assertThat(build.problems().stream().filter(each -> each.contains("error:"))).isEmpty();
    assertThat(Files.readString(build.output().resolve("Chains_Coroutines.java")))
        .doesNotContain("else if (");
    assertThat(build.supply("Chains"))
        .isEqualTo(List.of(1, 0, 0, 2, 0, 2, 251, 0, 500, 500, 0, 998, -1, 0, -1));
  }

  @Test
  void aChainThatCanOnlyBeCopiedIsRefusedOnItsLine() throws Exception {
    Build build =
        compile(
            """
            @Coroutine static Routine<Void> run(int k) {
              Runnable later = () -> {
                %s
              };
              return Co.done();
            }
            public List<Integer> get() { return null; }
            """
                .formatted(chain("return;")));

    assertThat(build.problems()).hasSize(1);
    assertThat(build.problems().get(0)).contains("Chains.java:6: error");
    assertThat(build.problems().get(0)).contains("Move it to a plain method");
  }

  private static String chain(String branch) {
    return IntStream.range(0, BRANCHES)
        .mapToObj(i -> ("if (k == #) " + branch).replace("#", "" + i))
        .collect(joining("\nelse "));
  }

  private Build compile(String members) throws Exception {
    String text =
        """
        import dev.coyield.*;
        import java.util.*;
        public class Chains implements java.util.function.Supplier<List<Integer>> {
        %s}
        """
            .formatted(members);
    Path source = Files.writeString(work.resolve("Chains.java"), text);
    FutureTask<Build> task =
        new FutureTask<>(() -> Build.withProcessor(work.resolve("out"), List.of(source)));
    new Thread(null, task, "javac", STACK_BYTES).start();
    return task.get();
  }
}
