package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;

import com.sun.jdi.ReferenceType;
import com.sun.jdi.StackFrame;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Edits each program of {@code swapped/} while it is suspended, and has the JVM swap it. */
final class HotSwapTest {
  /** What each program gave, after "refused: " if the JVM kept the old code. */
  private static final Map<String, String> outcomes = new HashMap<>();

  @BeforeAll
  static void swapAll(@TempDir Path work) throws Exception {
    List<Path> sources = Build.sourcesIn(Build.resource("swapped"));
    List<Path> editedSources = new ArrayList<>();
    List<String> programs = new ArrayList<>();
    for (Path source : sources) {
      String edited =
          Files.readString(source).replaceAll("(?m)^.*// old$", "").replace("  //+", "");
      editedSources.add(Files.writeString(work.resolve(source.getFileName().toString()), edited));
      programs.add(source.getFileName().toString().replace(".java", ""));
    }
    programs.remove("Player");
    Build before = Build.withProcessor(work.resolve("before"), sources, "-g");
    Build after = Build.withProcessor(work.resolve("after"), editedSources, "-g");
    assertThat(after.problems()).isEmpty();

    try (Debuggee player = new Debuggee(before, "swapped.Player", programs)) {
      List<String> results =
          player.run(
              type ->
                  type.methodsByName("swapNow")
                      .forEach(
                          method ->
                              player.requests.createBreakpointRequest(method.location()).enable()),
              stop -> {
                for (String program : programs) {
                  outcomes.put(program, swap(program, player, after) ? "" : "refused: ");
                }
              });
      for (int i = 0; i < programs.size(); i++) {
        outcomes.merge(programs.get(i), results.get(i), String::concat);
      }
    }
  }

  private static boolean swap(String program, Debuggee player, Build edited) throws Exception {
    Map<ReferenceType, byte[]> classes = new HashMap<>();
    for (ReferenceType type : player.vm.allClasses()) {
      if (type.name().startsWith("swapped." + program) && !type.name().contains("$$Lambda")) {
        Path file = edited.output().resolve(type.name().replace('.', '/') + ".class");
        classes.put(type, Files.readAllBytes(file));
      }
    }
    try {
      player.vm.redefineClasses(classes);
      return true;
    } catch (UnsupportedOperationException refused) {
      return false;
    }
  }

  @ParameterizedTest
  @CsvSource({
    "NewMembers, Ada7",
    "ReorderedVariables, b1",
    "ReorderedCaptures, 33sirAda 33sirAda",
    "NewCatch, caught",
    "FirstAssertion, new",
    "NewPoint, refused: once",
    "OtherOperand, tuned",
    "EditedBlock, 3Ada",
    "ExchangedBlocks, IllegalStateException",
    "MovedPoint, IllegalStateException",
    "EarlierVariable, refused: coins 3"
  })
  void theEditWorksOrIsRefused(String program, String outcome) {
    assertThat(outcomes).containsEntry(program, outcome);
  }

  @Test
  void aValueThatTheDebuggerSetsLasts(@TempDir Path work) throws Exception {
    String source =
        """
        package set;
        import dev.coyield.*;
        public class Purse {
          @Coroutine Routine<String> spend(String owner) {
            long coins = 1;
            Co.yield();
            Co.yield();
            return Co.result(owner + coins);
          }
          public static void main(String[] args) {
            System.out.println(new dev.coyield.test.TestScheduler().runUntilDone(new Purse().spend("Ada")));
          }
        }
        """;
    Path file = Files.writeString(work.resolve("Purse.java"), source);
    Build build = Build.withProcessor(work, List.of(file), "-g");
    try (Debuggee purse = new Debuggee(build, "set.Purse", List.of())) {
      List<String> printed =
          purse.run(
              type -> {
                if (type.name().equals("set.Purse")) {
                  purse.requests.createBreakpointRequest(type.locationsOfLine(6).get(0)).enable();
                }
              },
              stop -> {
                StackFrame frame = stop.thread().frame(0);
                frame.setValue(frame.visibleVariableByName("coins"), purse.vm.mirrorOf(99L));
                frame.setValue(frame.visibleVariableByName("owner"), purse.vm.mirrorOf("Bob"));
              });
      assertThat(printed).containsExactly("Bob99");
    }
  }
}
