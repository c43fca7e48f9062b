package dev.coyield.processor.link;

import dev.coyield.processor.bytecode.ClassSet;
import dev.coyield.processor.bytecode.Members;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Declares the accessors that are still needed once all code has its place. In the host itself, the
 * call gives way to the use that it stands for.
 *
 * <pre>{@code
 * in Guard:     Guard.coyield$call$super$Actor$act(this)   →   super.act()
 * in Guard$1:   Guard.coyield$call$super$Actor$act(self)       stays, and Guard gains that method
 * }</pre>
 */
final class Accessors {
  private final Map<String, Accessor> planned = new HashMap<>();

  /** Returns the method to call. It exists once {@link #place} has found it still in use. */
  Handle plan(Accessor accessor) {
    Handle handle = accessor.handle();
    planned.putIfAbsent(keyOf(handle), accessor);
    return handle;
  }

  void place(ClassSet classes) {
    if (planned.isEmpty()) {
      return;
    }
    Map<String, Accessor> needed = new TreeMap<>();
    for (ClassNode type : classes.edited()) {
      for (MethodNode method : type.methods) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
          String key = targetOf(instruction);
          Accessor accessor = planned.get(key);
          if (accessor == null) {
            continue;
          }
          if (instruction instanceof MethodInsnNode call && call.owner.equals(type.name)) {
            method.instructions.insert(call, accessor.use());
            method.instructions.remove(call);
          } else {
            needed.put(key, accessor);
          }
        }
      }
    }
    for (Accessor accessor : needed.values()) {
      classes.edit(accessor.redirect().host()).methods.add(accessor.declaration());
    }
  }

  private static String targetOf(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call) {
      return call.owner + '.' + call.name + call.desc;
    }
    Handle reference = Members.implementationOf(instruction);
    return reference == null ? "" : keyOf(reference);
  }

  private static String keyOf(Handle method) {
    return method.getOwner() + '.' + method.getName() + method.getDesc();
  }
}
