package dev.coyield.processor.check;

import dev.coyield.processor.analyse.Javac;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/**
 * Knows where a loop looks for an {@code iterator()} that is a coroutine, and where it does not.
 */
public final class OwnIterators {
  private OwnIterators() {}

  public static boolean isIteratorMethod(ExecutableElement method) {
    return method.getSimpleName().contentEquals("iterator")
        && method.getParameters().isEmpty()
        && !Javac.isStatic(method);
  }

  /**
   * Whether a loop over this type expects an ordinary iterator: it is the JDK's, and a list or a
   * class that needs no subclass.
   */
  public static boolean isTakenOnTrust(TypeMirror type, Javac javac) {
    TypeElement declared = javac.erasedClass(type);
    return declared != null
        && declared.getQualifiedName().toString().startsWith("java.")
        && (javac.supertype(type, "java.util.List") != null
            || (declared.getKind().isClass()
                && !declared.getModifiers().contains(Modifier.ABSTRACT)));
  }
}
