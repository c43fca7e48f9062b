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

  /** Returns the class with coroutines for which a class of this name is generated, if any. */
  static @Nullable TypeElement ownerOf(TypeElement generated, Javac javac) {
    ClassRef name = javac.nameOf(generated);
    for (String origin : GeneratedNames.possibleOrigins(name.simpleName())) {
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
    }
    return null;
  }

  private static @Nullable TypeElement find(TypeElement type, ClassRef generated, Javac javac) {
    if (GeneratedNames.mayBelongTo(generated.simpleName(), javac.nameOf(type))
        && ElementFilter.methodsIn(type.getEnclosedElements()).stream()
            .anyMatch(SignatureCheck::isCoroutine)) {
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
