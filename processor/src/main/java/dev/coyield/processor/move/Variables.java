package dev.coyield.processor.move;

import dev.coyield.processor.bytecode.Members;
import dev.coyield.processor.tree.SourceMap;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** Says which of the user's variables each field and local of a machine stands for. */
final class Variables {
  /** What a debugger calls the machine. No name of the user's is likely to start like this. */
  static final String MACHINE = "$machine";

  private final SourceMap map;
  private final Map<String, SourceMap.Holder> holders = new HashMap<>();
  private final List<FieldNode> saved;
  private final @Nullable FieldNode self;

  Variables(Coroutine coroutine, ClassNode machine) {
    map = coroutine.map();
    Map<String, SourceMap.Holder> fields = new HashMap<>();
    for (SourceMap.Holder holder : map.variables()) {
      holders.put(holder.name(), holder);
      if (holder.place() == SourceMap.Place.FIELD) {
        fields.put(holder.name(), holder);
      }
    }
    holders.putAll(fields);
    List<FieldNode> all =
        machine.fields.stream()
            .filter(field -> fields.containsKey(field.name))
            .filter(field -> !Members.has(field.access, Opcodes.ACC_STATIC))
            .sorted(Comparator.comparing(field -> field.name))
            .toList();
    saved = all.stream().filter(field -> !isSelf(field.name)).toList();
    self = all.stream().filter(field -> isSelf(field.name)).findFirst().orElse(null);
    if (self == null && !coroutine.original().isStatic()) {
      throw coroutine.unmovable("its machine does not keep `this`");
    }
  }

  /** The field that holds the receiver, or null in a static coroutine. */
  @Nullable FieldNode self() {
    return self;
  }

  /** The other fields that hold variables of the user's. */
  List<FieldNode> saved() {
    return saved;
  }

  /** The generated lines in which such a field is its variable. */
  List<SourceMap.Range> rangesOf(FieldNode field) {
    SourceMap.Holder holder = holders.get(field.name);
    return holder == null ? List.of() : holder.ranges();
  }

  boolean isSelf(String generatedName) {
    return userName(generatedName).equals(SourceMap.THIS);
  }

  /** Whether a local only repeats a variable, for the sake of a closure or a pattern. */
  boolean isCopy(String generatedName) {
    SourceMap.Holder holder = holders.get(generatedName);
    return holder != null && (holder.isSelf() || holder.place() == SourceMap.Place.COPY);
  }

  boolean isMachinery(String generatedName) {
    return map.machinery().contains(generatedName);
  }

  String userName(String generatedName) {
    SourceMap.Holder holder = holders.get(generatedName);
    return holder == null ? generatedName : holder.userName();
  }
}
