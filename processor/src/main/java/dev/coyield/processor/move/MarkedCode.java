package dev.coyield.processor.move;

import dev.coyield.processor.bytecode.Instructions;
import dev.coyield.processor.tree.SourceMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Finds the user's line for each instruction of a step that has one. The source map gives the
 * lines, and javac's table for the original method corrects them where lowering has split a
 * statement that spans several:
 *
 * <pre>{@code
 * the user's code          generated                        source map    corrected
 *                          (nothing)                                      12
 * 12  sum(seed,            return await(1, later());        13            13
 * 13      Co.await(        sum(seed,                        12            machinery
 *             later()));       awaited());                  13, 12        13, 12
 * }</pre>
 */
final class MarkedCode {
  static final int MACHINERY = 0;

  /** Instructions in a row that come from one generated line. */
  static final class Stretch {
    final List<AbstractInsnNode> instructions = new ArrayList<>();
    final int generatedLine;
    int line;

    private Stretch(int generatedLine, int line) {
      this.generatedLine = generatedLine;
      this.line = line;
    }
  }

  private final InsnList code;
  private final Coroutine coroutine;
  private final List<Stretch> stretches = new ArrayList<>();
  private final Map<Integer, Integer> originalStarts = new HashMap<>();
  private final Set<List<Integer>> originalNeighbours = new HashSet<>();

  private MarkedCode(MethodNode step, Coroutine coroutine) {
    this.code = step.instructions;
    this.coroutine = coroutine;
    int previous = MACHINERY;
    for (int line : coroutine.original().lines()) {
      originalStarts.merge(line, 1, Integer::sum);
      originalNeighbours.add(List.of(previous, line));
      previous = line;
    }
  }

  /** Takes the generated source's line numbers out of a step, and returns all its code in order. */
  static List<Stretch> of(MethodNode step, Landings landings, Coroutine coroutine) {
    MarkedCode marked = new MarkedCode(step, coroutine);
    Map<AbstractInsnNode, Integer> pointLines = new HashMap<>();
    for (int i = 0; i < landings.points().size(); i++) {
      pointLines.put(landings.points().get(i), coroutine.map().pointLines().get(i));
    }
    marked.split(pointLines).forEach(marked::unmarkReloads);
    marked.stretches.removeIf(stretch -> stretch.instructions.isEmpty());
    marked.joinRepeats();
    return marked.stretches;
  }

  /** Returns the line that suspended, by the index of the stretch that starts at its landing. */
  private Map<Integer, Integer> split(Map<AbstractInsnNode, Integer> pointLines) {
    Map<Integer, Integer> pointLineAt = new TreeMap<>();
    Stretch current = start(0);
    for (AbstractInsnNode node : code.toArray()) {
      if (node instanceof LineNumberNode number) {
        current = start(number.line);
        code.remove(number);
      } else if (pointLines.containsKey(node)) {
        pointLineAt.put(stretches.size(), pointLines.get(node));
        current = start(current.generatedLine);
      } else if (Instructions.isReal(node)) {
        current.instructions.add(node);
      }
    }
    return pointLineAt;
  }

  /** A line without code in plain Java, such as that of a case label, gets none here either. */
  private Stretch start(int generatedLine) {
    SourceMap map = coroutine.map();
    int line = map.lines().getOrDefault(generatedLine, MACHINERY);
    Stretch stretch =
        new Stretch(generatedLine, originalStarts.containsKey(line) ? line : MACHINERY);
    stretches.add(new Stretch(generatedLine, MACHINERY)); // It is the room that markStart needs.
    stretches.add(stretch);
    return stretch;
  }

  /** In plain Java the operands before an await are on the stack already when it returns. */
  private void unmarkReloads(int landing, int pointLine) {
    List<Stretch> reloads = new ArrayList<>();
    for (Stretch stretch : stretches.subList(landing, stretches.size())) {
      if (!isMarked(stretch) || (stretch.line == pointLine && reloads.isEmpty())) {
        if (stretch.instructions.stream().anyMatch(each -> each.getOpcode() == Opcodes.IRETURN)) {
          return;
        }
      } else if (stretch.line < pointLine && onlyCopies(stretch)) {
        reloads.add(stretch);
      } else {
        if (stretch.line == pointLine) {
          markStart(landing, reloads.get(0).line);
          reloads.forEach(reload -> reload.line = MACHINERY);
        }
        return;
      }
    }
  }

  /** A breakpoint on a statement's first line has to be hit before the statement suspends. */
  private void markStart(int landing, int line) {
    int first = landing;
    for (int i = landing - 1; i > 0; i--) {
      Stretch earlier = stretches.get(i);
      if (isMarked(earlier) && earlier.line == line) {
        return;
      } else if (isMarked(earlier) && earlier.line < line) {
        break;
      } else if (isMarked(earlier)) {
        first = i;
      }
    }
    Stretch next = stretches.get(first);
    if (first < landing && originalNeighbours.contains(List.of(line, next.line))) {
      Stretch start = stretches.get(first - 1);
      start.line = line;
      start.instructions.add(new InsnNode(Opcodes.NOP));
      code.insertBefore(next.instructions.get(0), start.instructions.get(0));
    }
  }

  /** Storing a switch's value, for one, does not start its line again if javac does not. */
  private void joinRepeats() {
    Map<Integer, Integer> starts = new HashMap<>();
    int current = MACHINERY;
    for (Stretch stretch : stretches) {
      if (isMarked(stretch) && stretch.line != current) {
        int count = starts.merge(stretch.line, 1, Integer::sum);
        if (count > originalStarts.getOrDefault(stretch.line, 0) && onlyCopies(stretch)) {
          stretch.line = current;
        } else {
          current = stretch.line;
        }
      }
    }
  }

  private static boolean isMarked(Stretch stretch) {
    return stretch.line != MACHINERY && !stretch.instructions.isEmpty();
  }

  /** Such code throws nothing, so no stack trace shows its line. */
  private boolean onlyCopies(Stretch stretch) {
    return stretch.instructions.stream()
        .allMatch(
            each ->
                each instanceof VarInsnNode
                    || each.getOpcode() <= Opcodes.LDC
                    || each.getOpcode() == Opcodes.NEW
                    || each.getOpcode() == Opcodes.DUP
                    || (each instanceof FieldInsnNode field
                        && field.owner.equals(coroutine.machine())));
  }
}
