package dev.coyield.processor.save;

import static java.util.stream.Collectors.joining;

import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.standin.StandIns;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.TypeElement;

/** Spells a type as a saved game records it: by the real classes' names, never by a stand-in's. */
final class TypeText {
  private final Map<ClassRef, ClassRef> realNames = new HashMap<>();
  private final Set<ClassRef> barred = new HashSet<>();

  TypeText(Javac javac, StandIns standIns) {
    for (TypeElement type : standIns.shadows().all()) {
      realNames.put(standIns.nameOf(type), javac.nameOf(type));
      if (standIns.shadows().isBarred(type)) {
        barred.add(standIns.nameOf(type));
      }
    }
  }

  /** Whether the JVM lets the owner's package cast to the type, as loading a value has to. */
  boolean canBeLoaded(Type type) {
    return type instanceof Type.Array array
        ? canBeLoaded(array.component())
        : !(type instanceof Type.Declared declared && barred.contains(declared.name()));
  }

  String of(Type type) {
    if (type instanceof Type.Primitive primitive) {
      return primitive.keyword();
    } else if (type instanceof Type.Parameter parameter) {
      return parameter.name();
    } else if (type instanceof Type.Array array) {
      return of(array.component()) + "[]";
    } else if (type instanceof Type.Wildcard wildcard) {
      String relation = wildcard.lower() == null ? "? extends " : "? super ";
      return type.parts().isEmpty() ? "?" : relation + of(type.parts().get(0));
    } else if (type instanceof Type.Declared declared) {
      ClassRef name = realNames.getOrDefault(declared.name(), declared.name());
      String raw =
          name.packageName().startsWith("dev.coyield.spi")
              ? "each" // The cursor of Co.each.
              : declared.outer() == null || declared.outer().parts().isEmpty()
                  ? name.canonicalName()
                  : of(declared.outer()) + "." + name.simpleName();
      return declared.arguments().isEmpty()
          ? raw
          : raw + "<" + of(declared.arguments(), ", ") + ">";
    }
    return of(type.parts(), " & ");
  }

  String of(List<Type> types, String separator) {
    return types.stream().map(this::of).collect(joining(separator));
  }
}
