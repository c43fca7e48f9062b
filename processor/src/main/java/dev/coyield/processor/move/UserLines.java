package dev.coyield.processor.move;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.bytecode.ControlFlow;
import dev.coyield.processor.bytecode.Instructions;
import dev.coyield.processor.tree.SourceMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Gives moved code the user's line numbers in place of the generated source's.
 *
 * <p>A breakpoint is hit wherever its line starts in the table, and stepping stops wherever the
 * line changes. So machinery, which has no line of the user's, must neither start a line a second
 * time nor borrow one that has not run. It takes the first of these that it can:
 *
 * <pre>{@code
 * 12  use(name);
 *     name = null;       →  12: it is reached from the line before it, and from no other
 * 13  while (more()) { }
 *     iterator = null;   →  14: it runs straight into that line, which nothing else reaches
 * 14  done();
 *     failure = thrown;  →  the declaration's line, where nobody counts hits
 * }</pre>
 *
 * <p>In a block, its last line takes the place of the declaration's.
 */
final class UserLines {
  private static final int NONE = MarkedCode.MACHINERY;

  /** A real instruction, and the generated line whose variables are visible there. */
  record Position(AbstractInsnNode instruction, int generatedLine) {}

  private final ControlFlow flow;
  private final List<AbstractInsnNode> code;
  private final int declaration;
  private final List<Position> positions = new ArrayList<>();
  private final Map<AbstractInsnNode, Integer> lines = new HashMap<>();

  /** What runs before the step has picked a landing. */
  private final Set<AbstractInsnNode> entry = new HashSet<>();

  /** A landing is also reached from the line that suspended. */
  private final Map<AbstractInsnNode, List<Integer>> resumedFrom = new HashMap<>();

  private UserLines(MethodNode step, Landings landings, Coroutine coroutine) {
    for (MarkedCode.Stretch stretch : MarkedCode.of(step, landings, coroutine)) {
      for (AbstractInsnNode instruction : stretch.instructions) {
        positions.add(new Position(instruction, stretch.generatedLine));
        if (stretch.line != NONE) {
          lines.put(instruction, stretch.line);
        }
      }
    }
    flow = new ControlFlow(step);
    code = flow.instructions();
    // The line on which a block starts is a statement of the method around it, so hits count there.
    declaration =
        coroutine.original().isLambda() ? coroutine.map().lastLine() : coroutine.map().firstLine();
    for (int i = 0; i < landings.points().size(); i++) {
      resumedFrom
          .computeIfAbsent(real(landings.points().get(i)), key -> new ArrayList<>())
          .add(coroutine.map().pointLines().get(i));
    }
  }

  private static AbstractInsnNode real(LabelNode label) {
    return requireNonNull(Instructions.real(label));
  }

  /** Rewrites a step's table of lines, and returns where each instruction was in the old one. */
  static List<Position> assign(MethodNode step, Landings landings, Coroutine coroutine) {
    UserLines table = new UserLines(step, landings, coroutine);
    if (!coroutine.original().lines().isEmpty()) {
      Set<AbstractInsnNode> users = Set.copyOf(table.lines.keySet());
      table.placeMachinery(table.code.indexOf(real(landings.start())));
      table.write(step.instructions, coroutine.original().isLambda() ? table.endOfEntry(users) : 0);
    }
    return table.positions;
  }

  private void placeMachinery(int start) {
    entry.addAll(code.subList(0, start));
    entry.forEach(instruction -> lines.put(instruction, declaration));
    for (int first = start; first < code.size(); first++) {
      int end = first;
      while (end < code.size() && !lines.containsKey(code.get(end))) {
        end++;
      }
      place(first, end);
      first = end;
    }
  }

  /** Places the machinery from one index up to another, where the user's code goes on. */
  private void place(int first, int end) {
    int current = first == 0 ? declaration : lineAt(first - 1);
    int following = end < code.size() ? lineAt(end) : NONE;
    int runsStraightFrom = end;
    while (runsStraightFrom > first && end < code.size() && onlyFollows(runsStraightFrom)) {
      runsStraightFrom--;
    }
    for (int i = first; i < end; i++) {
      if (current != following && !isReachedOnlyFrom(current, code.get(i))) {
        current = i >= runsStraightFrom ? following : declaration;
      }
      lines.put(code.get(i), current);
      if (current == following && i >= runsStraightFrom) {
        positions.set(i, new Position(code.get(i), positions.get(end).generatedLine()));
      }
    }
  }

  private int lineAt(int index) {
    return requireNonNull(lines.get(code.get(index)));
  }

  /** Whether an instruction runs exactly when the one before it has run. */
  private boolean onlyFollows(int index) {
    AbstractInsnNode previous = code.get(index - 1);
    return Instructions.targetsOf(previous).stream().allMatch(to -> real(to) == code.get(index))
        && !resumedFrom.containsKey(code.get(index))
        && flow.predecessorsOf(code.get(index)).equals(List.of(previous));
  }

  private boolean isReachedOnlyFrom(int line, AbstractInsnNode instruction) {
    return resumedFrom.getOrDefault(instruction, List.of()).stream().allMatch(each -> each == line)
        && flow.predecessorsOf(instruction).stream()
            .filter(each -> !entry.contains(each))
            .allMatch(each -> lines.getOrDefault(each, NONE) == line);
  }

  /** Every resume runs the code up to this index. In a block it gets no line, as none is spare. */
  private int endOfEntry(Set<AbstractInsnNode> users) {
    int end = 0;
    while (end < code.size() - 1 && !users.contains(code.get(end)) && lineAt(end) == declaration) {
      end++;
    }
    return end;
  }

  private void write(InsnList instructions, int first) {
    int current = NONE;
    for (int i = first; i < code.size(); i++) {
      if (lineAt(i) != current) {
        current = lineAt(i);
        LabelNode label = Instructions.labelBefore(instructions, code.get(i));
        instructions.insert(label, new LineNumberNode(current, label));
      }
    }
  }

  /** Rewrites the lines of a lambda, or of a local class's method. They hold no machinery. */
  static void assignInClosure(MethodNode method, SourceMap map) {
    int current = NONE;
    for (AbstractInsnNode node : method.instructions.toArray()) {
      if (node instanceof LineNumberNode number) {
        Map.Entry<Integer, Integer> mark = map.lines().floorEntry(number.line);
        number.line = mark == null ? map.firstLine() : mark.getValue();
        if (number.line == current) {
          method.instructions.remove(number);
        }
        current = number.line;
      }
    }
  }
}
