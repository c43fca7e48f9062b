package dev.coyield.processor.bind;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.standin.StandIns;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Spells out the objects that the user's code leaves implicit: {@code this} and those around it.
 */
final class Receivers {
  private final Body body;
  private final Javac javac;
  private final StandIns standIns;
  private final TypeElement owner;
  private final @Nullable Variable self;

  Receivers(Body body, StandIns standIns, TypeElement owner, @Nullable Variable self) {
    this.body = body;
    this.javac = body.javac();
    this.standIns = standIns;
    this.owner = owner;
    this.self = self;
  }

  /** The classes around a tree, from the innermost local one out to the top level. */
  List<TypeElement> around(TreePath path) {
    List<TypeElement> classes = new ArrayList<>();
    for (TreePath each = path.getParentPath(); each != null; each = each.getParentPath()) {
      if (each.getLeaf() instanceof ClassTree && javac.element(each) instanceof TypeElement type) {
        classes.add(type);
      }
    }
    return classes;
  }

  /** The innermost class around the tree that declares or inherits the member, or null. */
  @Nullable TypeElement providerOf(Element member, TreePath path) {
    return around(path).stream().filter(type -> hasMember(type, member)).findFirst().orElse(null);
  }

  private boolean hasMember(TypeElement type, Element member) {
    if (type.equals(member.getEnclosingElement())) {
      return true;
    }
    Set<Modifier> modifiers = member.getModifiers();
    boolean inheritable =
        modifiers.contains(Modifier.PUBLIC)
            || modifiers.contains(Modifier.PROTECTED)
            || (!Javac.isPrivate(member) && javac.inSamePackage(type, member));
    boolean staysInInterface =
        member.getKind() == ElementKind.METHOD
            && Javac.isStatic(member)
            && Javac.classOf(member).getKind().isInterface();
    return inheritable
        && !staysInInterface
        && ((type.getKind().isInterface()
                && Javac.isNamed(member.getEnclosingElement(), "java.lang.Object"))
            || Javac.directSupertypes(type).stream().anyMatch(parent -> hasMember(parent, member)));
  }

  /** The owner's instance, or the enclosing instance of that class, as seen from the tree. */
  Code instance(TypeElement type, TreePath path) {
    Part.Access access =
        body.isInClosure(path) || startsResource(path) ? Part.Access.CAPTURE : Part.Access.READ;
    Code code = Code.of(new Part.Use(requireNonNull(self), access));
    for (TypeElement each = owner; !each.equals(type); each = requireNonNull(Javac.outer(each))) {
      code = Code.of(standIns.outerOf(each), "(", code, ")");
    }
    return code;
  }

  /** In {@code try (self.door)}, Eclipse's compiler wants {@code self} to be effectively final. */
  private static boolean startsResource(TreePath path) {
    TreePath outer = path.getParentPath();
    while (outer.getLeaf() instanceof MemberSelectTree) {
      outer = outer.getParentPath();
    }
    return outer.getLeaf() instanceof TryTree;
  }

  /**
   * The class whose instance {@code this}, {@code super}, {@code X.this} or {@code X.super} is, or
   * null if the tree is none of these.
   */
  @Nullable TypeElement classOf(TreePath path) {
    if (path.getLeaf() instanceof IdentifierTree identifier && isSelf(identifier.getName())) {
      return around(path).get(0);
    } else if (path.getLeaf() instanceof MemberSelectTree select
        && isSelf(select.getIdentifier())
        && javac.element(new TreePath(path, select.getExpression())) instanceof TypeElement named) {
      boolean namesParent =
          select.getIdentifier().contentEquals("super") && named.getKind().isInterface();
      return namesParent ? around(path).get(0) : named;
    }
    return null;
  }

  private static boolean isSelf(Name name) {
    return name.contentEquals("this") || name.contentEquals("super");
  }

  static boolean isSuper(Tree tree) {
    return (tree instanceof IdentifierTree identifier
            && identifier.getName().contentEquals("super"))
        || (tree instanceof MemberSelectTree select
            && select.getIdentifier().contentEquals("super"));
  }
}
