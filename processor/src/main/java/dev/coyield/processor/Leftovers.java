package dev.coyield.processor;

import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.check.SignatureCheck;
import dev.coyield.processor.naming.GeneratedNames;
import dev.coyield.processor.tree.ClassRef;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Recognises a source that an earlier build generated, which javac alone would leave unlinked. */
final class Leftovers {
  private Leftovers() {}

  /**
   * Returns the class with coroutines or blocks for which a class of this name is generated, if
   * any.
   */
  static @Nullable TypeElement ownerOf(TypeElement generated, Javac javac) {
    for (String origin : GeneratedNames.possibleOrigins(generated.getSimpleName().toString())) {
      ClassRef name = javac.nameOf(generated);
      TypeElement topLevel =
          javac
              .elements()
              .getTypeElement(
                  javac.elements().getModuleOf(generated),
                  ClassRef.of(name.packageName(), origin).canonicalName());
      TypeElement owner = topLevel == null ? null : find(topLevel, name, javac);
      if (owner != null) {
        return owner;
      }
      // Only a source shows whether a class still has blocks. One that has lost them needs no
      // machines.
      if (topLevel != null && javac.trees().getTree(topLevel) == null && hasBlocks(generated)) {
        return topLevel;
      }
    }
    return null;
  }

  private static boolean hasBlocks(TypeElement generated) {
    return ElementFilter.typesIn(generated.getEnclosedElements()).stream()
        .anyMatch(machine -> machine.getSimpleName().toString().matches(".+Block\\d*"));
  }

  static boolean hasCoroutines(TypeElement type) {
    return ElementFilter.methodsIn(type.getEnclosedElements()).stream()
        .anyMatch(SignatureCheck::isCoroutine);
  }

  private static @Nullable TypeElement find(TypeElement type, ClassRef generated, Javac javac) {
    if (GeneratedNames.mayBelongTo(generated.simpleName(), javac.nameOf(type))
        && hasCoroutines(type)) {
      return type;
    }
    for (TypeElement member : ElementFilter.typesIn(type.getEnclosedElements())) {
      TypeElement owner = find(member, generated, javac);
      if (owner != null) {
        return owner;
      }
    }
    return null;
  }
}
