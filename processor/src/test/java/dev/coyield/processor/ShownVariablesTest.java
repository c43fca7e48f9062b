package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code inspect} shows the same variables however the class was compiled. */
final class ShownVariablesTest {
  private static final String SOURCE =
      """
      import dev.coyield.*;

      public class Smith implements java.util.function.Supplier<Object> {
        private record Sword(int length) {}

        @Coroutine
        private Routine<Void> forge(int length, double price) {
          Sword sword = new Sword(length);
          Co.yield();
          System.out.println(sword + " costs " + price);
          return Co.done();
        }

        public Object get() {
          Scheduler scheduler = new Scheduler();
          scheduler.start(forge(90, 2.5));
          return scheduler.inspect().jobs().get(0).routines().get(0).toString();
        }

        public String toString() {
          return "the smith";
        }
      }
      """;

  @ParameterizedTest
  @ValueSource(strings = {"-g", "-g:none", "-Acoyield.debug=generated"})
  void withAnyOption(String option, @TempDir Path work) throws Exception {
    Path source = Files.writeString(work.resolve("Smith.java"), SOURCE);
    assertThat(Build.withProcessor(work, List.of(source), option).supply("Smith"))
        .isEqualTo("Smith.forge(Smith.java:9) {this=the smith, price=2.5, sword=Sword[length=90]}");
  }
}
