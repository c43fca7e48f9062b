package dev.coyield.processor.write;

import static com.google.common.truth.Truth.assertThat;

import dev.coyield.processor.tree.Part;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** A generated line belongs to at most one of the user's. */
final class LineMarksTest {
  private final LineMarks marks = new LineMarks();
  private final String start = marks.machineStart();

  @Test
  void machineryHasNoLine() {
    assertThat(marks.remove(start + line(7) + "a();\nat = 0;\n" + line(7) + "b();"))
        .isEqualTo("a();\nat = 0;\nb();\n");
    assertThat(lines()).containsExactly(1, 7, 3, 7);
  }

  @Test
  void aLineIsBrokenWhereAnotherOfTheUsersStarts() {
    assertThat(marks.remove(start + "  " + line(12) + "return finish(" + line(13) + "steps + 1);"))
        .isEqualTo("  return finish(\n      steps + 1);\n");
    assertThat(lines()).containsExactly(1, 12, 2, 13);
  }

  @Test
  void closingBracketsNeedNoLineOfTheirOwn() {
    assertThat(marks.remove(start + line(3) + "log(value" + line(4) + "); // Why."))
        .isEqualTo("log(value); // Why.\n");
    assertThat(lines()).containsExactly(1, 3);
  }

  @Test
  void aMarkWithoutCodeGivesWayToTheNext() {
    String none = marks.userLine(Part.Line.NONE);
    marks.remove(
        String.join(
            "\n",
            start + line(3) + "  " + line(4) + "a();",
            line(5) + "  " + none + "break tryBlock;",
            line(6) + "if (c) " + none + "break tryBlock;"));
    assertThat(lines()).containsExactly(1, 4, 3, 6);
  }

  private String line(int number) {
    return marks.userLine(new Part.Line(number));
  }

  private Map<Integer, Integer> lines() {
    Map<Integer, Integer> lines = new TreeMap<>();
    marks.machines().get(0).lines.forEach((generated, mark) -> lines.put(generated, mark.number()));
    return lines;
  }
}
