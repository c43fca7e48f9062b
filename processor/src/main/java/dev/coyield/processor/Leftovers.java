package dev.coyield.processor;

import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.check.SignatureCheck;
import dev.coyield.processor.tree.ClassRef;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Recognises a source that an earlier build generated, which javac alone would leave unlinked. */
final class Leftovers {
  private static final String SUFFIX = "_Coroutines";

  private Leftovers() {}

  /** Returns the class with coroutines for which a class of this name is generated, if any. */
  static @Nullable TypeElement ownerOf(TypeElement generated, Javac javac) {
    ClassRef name = javac.nameOf(generated);
    if (!name.simpleName().endsWith(SUFFIX)) {
      return null;
    }
    String flat = name.simpleName().substring(0, name.simpleName().length() - SUFFIX.length());
    // Any underscore may be the one that ends the name of the top-level class.
    for (int end = flat.length(); end > 0; end = flat.lastIndexOf('_', end - 1)) {
      TypeElement topLevel =
          javac
              .elements()
              .getTypeElement(
                  javac.elements().getModuleOf(generated),
                  ClassRef.of(name.packageName(), flat.substring(0, end)).canonicalName());
      TypeElement owner = topLevel == null ? null : find(topLevel, flat, javac);
      if (owner != null) {
        return owner;
      }
    }
    return null;
  }

  private static @Nullable TypeElement find(TypeElement type, String flat, Javac javac) {
    if (String.join("_", javac.nameOf(type).names()).equals(flat)
        && ElementFilter.methodsIn(type.getEnclosedElements()).stream()
            .anyMatch(SignatureCheck::isCoroutine)) {
      return type;
    }
    for (TypeElement member : ElementFilter.typesIn(type.getEnclosedElements())) {
      TypeElement owner = find(member, flat, javac);
      if (owner != null) {
        return owner;
      }
    }
    return null;
  }
}
