package dev.coyield.processor;

import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.check.SignatureCheck;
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
    if (!name.simpleName().endsWith(Owner.GENERATED_SUFFIX)) {
      return null;
    }
    String simple = name.simpleName();
    // Any underscore may be the one that ends the name of the top-level class.
    for (int end = simple.lastIndexOf('_'); end > 0; end = simple.lastIndexOf('_', end - 1)) {
      TypeElement topLevel =
          javac
              .elements()
              .getTypeElement(
                  javac.elements().getModuleOf(generated),
                  ClassRef.of(name.packageName(), simple.substring(0, end)).canonicalName());
      TypeElement owner = topLevel == null ? null : find(topLevel, name, javac);
      if (owner != null) {
        return owner;
      }
    }
    return null;
  }

  private static @Nullable TypeElement find(TypeElement type, ClassRef generated, Javac javac) {
    if (Owner.generatedFor(javac.nameOf(type)).equals(generated)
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
