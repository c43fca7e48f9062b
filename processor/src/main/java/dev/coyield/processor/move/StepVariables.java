package dev.coyield.processor.move;

import dev.coyield.processor.bytecode.Instructions;
import dev.coyield.processor.tree.SourceMap;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Writes a step's table of local variables, from which a debugger takes their names and scopes.
 *
 * <pre>{@code
 * this (the machine), at, self, lapCopy, ending   →   this (the owner), $machine
 * the fields lap and lap2, for two loops              lap in the first loop, lap in the second
 * }</pre>
 */
final class StepVariables {
  /** A stretch of code that comes from one generated line. */
  private record Stretch(LabelNode start, int generatedLine) {}

  private StepVariables() {}

  static void name(
      MethodNode step,
      List<FieldPromotion.Local> promoted,
      List<UserLines.Position> positions,
      Variables variables) {
    if (step.localVariables.isEmpty()) {
      return; // The user compiles without -g.
    }
    FieldNode self = variables.self();
    int machineSlot = self == null ? 0 : 1;
    LabelNode start = new LabelNode();
    LabelNode end = new LabelNode();
    step.instructions.insert(start);
    step.instructions.add(end);

    List<LocalVariableNode> table = new ArrayList<>();
    if (self != null) {
      table.add(new LocalVariableNode(SourceMap.THIS, self.desc, self.signature, start, end, 0));
    }
    List<LocalVariableNode> unsaved = new ArrayList<>();
    for (LocalVariableNode local : step.localVariables) {
      if (local.index == machineSlot) {
        table.add(
            new LocalVariableNode(Variables.MACHINE, local.desc, null, start, end, local.index));
      } else if (local.index > machineSlot + 1
          && !variables.isCopy(local.name)
          && !variables.isMachinery(local.name)) {
        local.name = variables.userName(local.name);
        unsaved.add(local);
      }
    }
    List<Stretch> stretches = stretchesOf(step.instructions, positions);
    for (FieldPromotion.Local local : promoted) {
      FieldNode field = local.field();
      String name = variables.userName(field.name);
      List<LocalVariableNode> namesakes =
          unsaved.stream().filter(each -> each.name.equals(name)).toList();
      LocalVariableNode open = null;
      for (Stretch stretch : stretches) {
        boolean isVisible =
            contains(variables.rangesOf(field), stretch.generatedLine)
                && namesakes.stream().noneMatch(each -> covers(each, stretch, step.instructions));
        if (isVisible && open == null) {
          open =
              new LocalVariableNode(
                  name, field.desc, field.signature, stretch.start, end, local.slot());
          table.add(open);
        } else if (!isVisible && open != null) {
          open.end = stretch.start;
          open = null;
        }
      }
    }
    table.addAll(unsaved);
    step.localVariables = table;
  }

  private static List<Stretch> stretchesOf(InsnList code, List<UserLines.Position> positions) {
    List<Stretch> stretches = new ArrayList<>();
    int current = 0;
    for (UserLines.Position position : positions) {
      if (position.generatedLine() != current) {
        current = position.generatedLine();
        stretches.add(new Stretch(Instructions.labelBefore(code, position.instruction()), current));
      }
    }
    return stretches;
  }

  private static boolean contains(List<SourceMap.Range> ranges, int line) {
    for (SourceMap.Range range : ranges) {
      if (line <= range.last()) {
        return line >= range.first();
      }
    }
    return false;
  }

  /** A local that repeats a field has the variable's exact type, so it is the one to show. */
  private static boolean covers(LocalVariableNode local, Stretch stretch, InsnList code) {
    int index = code.indexOf(stretch.start);
    return code.indexOf(local.start) <= index && index < code.indexOf(local.end);
  }
}
