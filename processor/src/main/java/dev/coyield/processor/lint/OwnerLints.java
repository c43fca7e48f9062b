package dev.coyield.processor.lint;

import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.Lints;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** The warnings that the machines of one owner could draw. */
public final class OwnerLints implements Lints {
  private final List<ScratchMethod> methods;
  private final Javac scratch;
  private final UsersClasses classes;

  public OwnerLints(List<ScratchMethod> methods, Javac scratch, UsersClasses classes) {
    this.methods = methods;
    this.scratch = scratch;
    this.classes = classes;
  }

  @Override
  public Set<String> ofUsersCode() {
    Set<String> lints = new HashSet<>();
    for (ScratchMethod method : methods) {
      new BodyLints(method, scratch, classes, lints).collect();
      for (Element each = method.user().symbol(); each != null; each = each.getEnclosingElement()) {
        SuppressWarnings suppressed = each.getAnnotation(SuppressWarnings.class);
        if (suppressed != null) {
          lints.addAll(List.of(suppressed.value()));
        }
      }
    }
    return lints;
  }

  @Override
  public Set<String> ofNaming(ClassRef name) {
    Set<String> lints = new HashSet<>();
    for (TypeElement type = classes.find(name.canonicalName());
        type != null;
        type = Javac.enclosing(type)) {
      classes.addDeprecation(type, lints);
    }
    return lints;
  }

  @Override
  public boolean isGeneric(ClassRef name) {
    TypeElement type = classes.find(name.canonicalName());
    return type != null && !type.getTypeParameters().isEmpty();
  }
}
