package dev.coyield.processor.bind;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.standin.ShadowClasses;
import dev.coyield.processor.standin.StandIns;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Re-binds fields and methods. Each gets an explicit receiver, so that no name of the machine can
 * capture it, and goes through a view if only the owner may use it.
 */
final class MemberBinder {
  private final Body body;
  private final Javac javac;
  private final Copier copier;
  private final Receivers receivers;
  private final ShadowClasses shadows;
  private final StandIns standIns;
  private final TypeElement owner;

  MemberBinder(
      Body body,
      Copier copier,
      Receivers receivers,
      ShadowClasses shadows,
      StandIns standIns,
      TypeElement owner) {
    this.body = body;
    this.javac = body.javac();
    this.copier = copier;
    this.receivers = receivers;
    this.shadows = shadows;
    this.standIns = standIns;
    this.owner = owner;
  }

  @Nullable Code bind(TreePath path) {
    Tree tree = path.getLeaf();
    if (!(tree instanceof IdentifierTree
        || tree instanceof MemberSelectTree
        || tree instanceof MemberReferenceTree)) {
      return null;
    }
    Element member = javac.element(path);
    if (member == null || member.getKind() == ElementKind.CONSTRUCTOR) {
      return null;
    }
    TypeElement instance = receivers.classOf(path);
    if (instance != null) {
      return shadows.isCopied(instance) ? null : receivers.instance(instance, path);
    }
    if (!(member.getKind().isField() || member.getKind() == ElementKind.METHOD)
        || !(member.getEnclosingElement() instanceof TypeElement declaring)
        || shadows.isCopied(declaring)
        || member.getSimpleName().contentEquals("class")) {
      return null;
    }
    if (tree instanceof MemberSelectTree select) {
      return qualified(path, new TreePath(path, select.getExpression()), member);
    } else if (tree instanceof MemberReferenceTree reference) {
      return qualified(path, new TreePath(path, reference.getQualifierExpression()), member);
    }
    return isUnqualifiable(path, member) ? null : unqualified(path, member);
  }

  /** An enum constant as a case label, and the name of an annotation's element. */
  private static boolean isUnqualifiable(TreePath path, Element member) {
    TreePath parent = path.getParentPath();
    if (member.getKind() == ElementKind.METHOD) {
      return parent.getLeaf() instanceof AssignmentTree;
    }
    Tree holder =
        parent.getLeaf() instanceof CaseTree ? parent.getLeaf() : parent.getParentPath().getLeaf();
    return member.getKind() == ElementKind.ENUM_CONSTANT
        && holder instanceof CaseTree arm
        && arm.getExpressions().stream().anyMatch(label -> label == path.getLeaf());
  }

  private @Nullable Code unqualified(TreePath path, Element member) {
    TypeElement provider = receivers.providerOf(member, path);
    if (provider != null && shadows.isCopied(provider)) {
      return null;
    }
    TypeElement in = provider == null ? importerOf(member) : provider;
    StandIns.View view = viewFor(member, in.asType(), path);
    String name = "." + member.getSimpleName();
    if (Javac.isStatic(member)) {
      return Code.of(Type.of(view == null ? standIns.nameOf(in) : view.name()), name);
    }
    if (member instanceof VariableElement field && field.getConstantValue() != null) {
      // By its simple name, an instance constant is a constant expression; with a receiver it is
      // not.
      String literal = javac.elements().getConstantExpression(field.getConstantValue());
      return Code.of("(", literal, " /* ", member.getSimpleName(), " */)");
    }
    return Code.of(through(view, receivers.instance(in, path)), name);
  }

  /** The class to name for a statically imported member, whose own class may be out of reach. */
  private TypeElement importerOf(Element member) {
    TypeElement declaring = Javac.classOf(member);
    if (shadows.has(declaring) || shadows.isAccessible(declaring)) {
      return declaring;
    }
    for (ImportTree each : body.method().path().getCompilationUnit().getImports()) {
      if (each.isStatic() && each.getQualifiedIdentifier() instanceof MemberSelectTree select) {
        TypeElement imported = javac.elements().getTypeElement(select.getExpression().toString());
        if (imported != null && javac.isSubclass(imported.asType(), declaring)) {
          return imported;
        }
      }
    }
    return declaring;
  }

  private @Nullable Code qualified(TreePath path, TreePath qualifier, Element member) {
    TypeMirror receiver = javac.type(qualifier);
    TypeElement instance = receivers.classOf(qualifier);
    if (receiver.getKind() == TypeKind.ARRAY) {
      return null;
    }
    if (instance != null && Receivers.isSuper(qualifier.getLeaf())) {
      bindSuper(qualifier, instance, member);
      return null;
    }
    StandIns.View view = viewFor(member, receiver, path);
    if (path.getLeaf() instanceof MemberReferenceTree
        && needsLambda(path, qualifier, member, view)) {
      return asLambda(path, qualifier, member, view);
    }
    if (view != null) {
      copier.wrap(
          qualifier.getLeaf(),
          code -> {
            if (isType(qualifier)) {
              return Code.of(Type.of(view.name()));
            }
            // Any object may stand before a static member. It is evaluated, and then ignored.
            return through(
                view,
                !Javac.isStatic(member) || javac.isSubclass(receiver, view.host())
                    ? code
                    : Code.of(KnownTypes.OBJECTS, ".isNull(", code, ") ? null : null"));
          });
    }
    return null;
  }

  /**
   * A view's method takes no real receiver, as {@code Guard::hp} would need. And a serialised
   * reference names its method, which the linker would exchange for an accessor.
   */
  private boolean needsLambda(
      TreePath reference, TreePath qualifier, Element method, StandIns.@Nullable View view) {
    return (view != null && isType(qualifier) && !Javac.isStatic(method))
        || ((view != null || Javac.isPrivate(method))
            && javac.supertype(javac.type(reference), "java.io.Serializable") != null);
  }

  private Code asLambda(
      TreePath reference, TreePath qualifier, Element method, StandIns.@Nullable View view) {
    TypeElement instance = receivers.classOf(qualifier);
    if (!isType(qualifier) && (instance == null || shadows.isCopied(instance))) {
      throw new Unsupported(
          reference.getLeaf(),
          "In a coroutine, write this serialisable method reference as a lambda.");
    }
    return Lambdas.forReference(
        reference,
        body,
        parameters -> {
          List<String> arguments = new ArrayList<>(parameters);
          Code receiver;
          if (Javac.isStatic(method)) {
            receiver =
                Code.of(
                    Type.of(view == null ? standIns.nameOf(Javac.classOf(method)) : view.name()));
          } else {
            receiver =
                through(
                    view,
                    instance == null
                        ? Code.of(arguments.remove(0))
                        : receivers.instance(instance, reference).captured());
          }
          return Code.of(
              receiver, ".", method.getSimpleName(), "(", Code.join(", ", arguments), ")");
        });
  }

  private boolean isType(TreePath qualifier) {
    Tree tree = qualifier.getLeaf();
    Element element = javac.element(qualifier);
    return tree instanceof ParameterizedTypeTree
        || tree instanceof AnnotatedTypeTree
        || ((tree instanceof IdentifierTree || tree instanceof MemberSelectTree)
            && (element instanceof TypeElement || element instanceof TypeParameterElement));
  }

  private void bindSuper(TreePath qualifier, TypeElement instance, Element member) {
    TypeMirror parent = javac.type(qualifier);
    if (shadows.isCopied(instance)) {
      StandIns.View view = Javac.isPrivate(member) ? viewFor(member, parent, qualifier) : null;
      if (view != null) {
        copier.wrap(qualifier.getLeaf(), code -> through(view, Code.of("this")));
      }
      return;
    }
    boolean isVirtual =
        member.getKind() == ElementKind.METHOD
            && Collections.disjoint(
                member.getModifiers(), Set.of(Modifier.STATIC, Modifier.FINAL, Modifier.PRIVATE));
    StandIns.View view;
    // A view of its own also keeps a field apart from one of the same name that hides it.
    if (isVirtual || (isProtectedElsewhere(member) && member.getKind().isField())) {
      view = standIns.view(instance, (TypeElement) javac.types().asElement(parent));
      view.members().add(member);
    } else {
      view = viewFor(member, instance.asType(), qualifier);
    }
    Type upcast = body.projection().of(parent);
    copier.wrap(
        qualifier.getLeaf(),
        code -> view == null ? Code.of("((", upcast, ") ", code, ")") : through(view, code));
  }

  private static Code through(StandIns.@Nullable View view, Code receiver) {
    return view == null ? receiver : Code.of(view.function(), "(", receiver, ")");
  }

  /** The view that has the member, or null if the machine can use it as it is. */
  private StandIns.@Nullable View viewFor(Element member, TypeMirror receiver, TreePath path) {
    TypeElement declaring = Javac.classOf(member);
    TypeElement host;
    if (isProtectedElsewhere(member)) {
      host =
          receivers.around(path).stream()
              .filter(type -> javac.isSubclass(type.asType(), declaring))
              .filter(type -> Javac.isStatic(member) || javac.isSubclass(receiver, type))
              .min(Comparator.comparing(type -> !javac.isSubclass(receiver, type)))
              .orElse(null);
    } else {
      boolean hidden =
          Javac.isPrivate(member)
              || shadows.appearIn(member.asType())
              || Javac.isEnumBody(declaring);
      host = hidden && !shadows.has(declaring) ? declaring : null;
    }
    if (host == null || shadows.isCopied(host)) {
      return null;
    }
    StandIns.View view = standIns.view(host, null);
    view.members().add(member);
    return view;
  }

  private boolean isProtectedElsewhere(Element member) {
    return member.getModifiers().contains(Modifier.PROTECTED)
        && !javac.inSamePackage(member, owner);
  }
}
