package dev.coyield.processor.lint;

import dev.coyield.processor.analyse.Javac;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Asks the user's compilation what is deprecated, as the scratch compiler's stubs do not say. */
public final class UsersClasses {
  private final Javac user;
  private final Function<String, @Nullable TypeElement> lookUp;
  private final Map<String, Optional<TypeElement>> found = new HashMap<>();
  private final Map<Element, Set<String>> ofMembers = new HashMap<>();

  /** {@code lookUp} finds a class by its canonical name, as one module sees it. */
  public UsersClasses(Javac user, Function<String, @Nullable TypeElement> lookUp) {
    this.user = user;
    this.lookUp = lookUp;
  }

  @Nullable TypeElement find(String canonicalName) {
    return found
        .computeIfAbsent(canonicalName, name -> Optional.ofNullable(lookUp.apply(name)))
        .orElse(null);
  }

  /** For a member that the scratch compiler has resolved. */
  void addDeprecationOfMember(Element member, Set<String> lints) {
    if (member.getEnclosingElement() instanceof TypeElement declaring
        && !Javac.isLocal(declaring)) {
      lints.addAll(ofMembers.computeIfAbsent(member, key -> deprecationOf(member, declaring)));
    }
  }

  private Set<String> deprecationOf(Element member, TypeElement declaring) {
    Set<String> lints = new HashSet<>();
    TypeElement real = find(declaring.getQualifiedName().toString());
    for (Element candidate : real == null ? List.<Element>of() : real.getEnclosedElements()) {
      if (user.elements().isDeprecated(candidate)
          && candidate.getSimpleName().contentEquals(member.getSimpleName())
          && parameterCount(candidate) == parameterCount(member)) {
        addDeprecation(candidate, lints);
      }
    }
    return lints;
  }

  private static int parameterCount(Element member) {
    return member instanceof ExecutableElement method ? method.getParameters().size() : -1;
  }

  /** For an element of the user's compilation. */
  void addDeprecation(Element element, Set<String> lints) {
    if (user.elements().isDeprecated(element)) {
      Deprecated annotation = element.getAnnotation(Deprecated.class);
      lints.add(annotation != null && annotation.forRemoval() ? "removal" : "deprecation");
    }
  }
}
