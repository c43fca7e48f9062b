package dev.coyield.processor;

import dev.coyield.processor.analyse.Javac;
import javax.lang.model.element.Element;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;

/**
 * Identifies a class throughout a compilation, which its element does not do from round to round.
 *
 * @param module the name of its module, or empty. Two modules may each have a class of one name.
 * @param name its name in class files
 */
record ClassKey(String module, String name) {
  static ClassKey of(TypeElement type, Javac javac) {
    return new ClassKey(
        Owner.moduleOf(type, javac),
        javac.elements().getBinaryName(type).toString().replace('.', '/'));
  }

  /** The key of the top-level class around any class, even a local one. */
  static ClassKey ofTopLevel(TypeElement type, Javac javac) {
    Element topLevel = type;
    while (topLevel.getEnclosingElement() != null
        && !(topLevel.getEnclosingElement() instanceof PackageElement)) {
      topLevel = topLevel.getEnclosingElement();
    }
    return of((TypeElement) topLevel, javac);
  }
}
