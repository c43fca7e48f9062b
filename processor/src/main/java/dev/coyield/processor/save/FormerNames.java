package dev.coyield.processor.save;

import static java.util.stream.Collectors.joining;

import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.check.SaveableCheck;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/**
 * Spells out the names that {@code @Saveable(was = ...)} gives a coroutine.
 *
 * <pre>{@code
 * was = "talk"             on game.Quests.chat  →  game.Quests.talk
 * was = "old.Smith.talk"                        →  old.Smith.talk
 * was = "Smith.talk"                            →  Smith.talk, game.Smith.talk
 * was = "old.Smith"        on game.Quests       →  old.Smith.chat
 * }</pre>
 */
final class FormerNames {
  private FormerNames() {}

  /** Each is the canonical name of a class, a dot and the name of a method. */
  static Set<String> of(Element method) {
    TypeElement owner = Javac.classOf(method);
    List<String> classes = new ArrayList<>(List.of(owner.getQualifiedName().toString()));
    namesOn(owner).forEach(name -> classes.addAll(meanings(name, owner)));
    Set<String> all = new LinkedHashSet<>();
    classes.forEach(each -> all.add(each + "." + method.getSimpleName()));
    for (String name : namesOn(method)) {
      int dot = name.lastIndexOf('.');
      for (String type : dot < 0 ? classes : meanings(name.substring(0, dot), owner)) {
        all.add(type + "." + name.substring(dot + 1));
      }
    }
    all.remove(owner.getQualifiedName() + "." + method.getSimpleName());
    return all;
  }

  /** {@code SaveableCheck} reports a text that is no name. */
  private static List<String> namesOn(Element element) {
    return SaveableCheck.formerNamesOf(element).stream().filter(SourceVersion::isName).toList();
  }

  /** A class without a package may be one of the owner's package. */
  private static List<String> meanings(String className, TypeElement owner) {
    return !className.contains(".")
            && Javac.topLevel(owner).getEnclosingElement() instanceof PackageElement home
            && !home.isUnnamed()
        ? List.of(className, home.getQualifiedName() + "." + className)
        : List.of(className);
  }

  /** The erased types of the parameters, as in {@code (java.util.List, int[])}. */
  static String parametersOf(ExecutableElement method, Types types) {
    return method.getParameters().stream()
        .map(parameter -> nameOf(types.erasure(parameter.asType()), types))
        .collect(joining(", ", "(", ")"));
  }

  private static String nameOf(TypeMirror erased, Types types) {
    if (erased instanceof ArrayType array) {
      return nameOf(array.getComponentType(), types) + "[]";
    }
    return types.asElement(erased) instanceof TypeElement type
        ? type.getQualifiedName().toString()
        : erased.getKind().name().toLowerCase(Locale.ROOT);
  }
}
