package dev.coyield.processor.inspect;

import dev.coyield.processor.bytecode.Members;
import dev.coyield.processor.move.Coroutine;
import dev.coyield.processor.move.Unmovable;
import dev.coyield.processor.tree.SourceMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Adds the method from which {@code inspect} and {@code dump} take a routine's variables. Each has
 * the user's name, the points at which it becomes live and dead in turn, and its value.
 *
 * <pre>{@code
 * Routine<Void> walk(int laps) {               Object[] variables() {
 *   Co.yield();                  // point 1      return new Object[] {
 *   int far = 400 * laps;                  →       "this", "\0", self,
 *   Co.yield();                  // point 2        "laps", "\0\2", laps,
 *   report(far);                                   "far", "\2\3", far};
 * }                                            }
 * }</pre>
 *
 * <p>The method is synthetic, so coverage tools skip it. Whether a machine has it depends only on
 * its fields, so it stops no hot swap.
 */
public final class ShownVariables {
  private static final Type OBJECT = Type.getType(Object.class);
  private static final String ALWAYS = "\0";

  private record Shown(String name, String changes, FieldNode field) {}

  private ShownVariables() {}

  /** Call it while {@code resume} is still in the machine. */
  public static void add(Coroutine coroutine, ClassNode machine) {
    List<Shown> shown = new ArrayList<>();
    LiveFields live = null;
    for (SourceMap.Holder holder : coroutine.map().variables()) {
      FieldNode field = fieldOf(holder, machine);
      if (field != null && holder.isSelf()) {
        shown.add(0, new Shown(SourceMap.THIS, ALWAYS, field));
      } else if (field != null) {
        try {
          live = live == null ? new LiveFields(coroutine, machine) : live;
          shown.add(new Shown(holder.userName(), changesOf(live.pointsOf(field)), field));
        } catch (Unmovable e) {
          // The move warns of such a machine. Without its points, a variable shows at all of them.
          shown.add(new Shown(holder.userName(), ALWAYS, field));
        }
      }
    }
    if (!shown.isEmpty()) {
      machine.methods.add(method(shown, machine));
    }
  }

  private static @Nullable FieldNode fieldOf(SourceMap.Holder holder, ClassNode machine) {
    return holder.place() == SourceMap.Place.FIELD || holder.place() == SourceMap.Place.SAVED
        ? Members.findField(machine, holder.name())
        : null;
  }

  private static String changesOf(BitSet points) {
    StringBuilder changes = new StringBuilder();
    for (int from = points.nextSetBit(0); from >= 0; ) {
      int to = points.nextClearBit(from);
      changes.append((char) from).append((char) to);
      from = points.nextSetBit(to);
    }
    return changes.toString();
  }

  private static MethodNode method(List<Shown> shown, ClassNode machine) {
    int access = Opcodes.ACC_PROTECTED | Opcodes.ACC_SYNTHETIC;
    MethodNode method = new MethodNode(access, "variables", "()[Ljava/lang/Object;", null, null);
    GeneratorAdapter code = new GeneratorAdapter(method, access, method.name, method.desc);
    code.push(3 * shown.size());
    code.newArray(OBJECT);
    int index = 0;
    for (Shown variable : shown) {
      Type type = Type.getType(variable.field.desc);
      store(code, index++, () -> code.push(variable.name));
      store(code, index++, () -> code.push(variable.changes));
      store(
          code,
          index++,
          () -> {
            code.loadThis();
            code.getField(Type.getObjectType(machine.name), variable.field.name, type);
            code.valueOf(type);
          });
    }
    code.returnValue();
    return method;
  }

  private static void store(GeneratorAdapter code, int index, Runnable pushElement) {
    code.dup();
    code.push(index);
    pushElement.run();
    code.arrayStore(OBJECT);
  }
}
