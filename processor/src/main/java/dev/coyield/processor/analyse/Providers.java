package dev.coyield.processor.analyse;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import org.jspecify.annotations.Nullable;

/** Finds the class around some code whose instance a name leaves implicit. */
public record Providers(Javac javac) {
  /** The classes around a tree, from the innermost local one out to the top level. */
  public List<TypeElement> around(TreePath path) {
    List<TypeElement> classes = new ArrayList<>();
    for (TreePath each = path.getParentPath(); each != null; each = each.getParentPath()) {
      if (each.getLeaf() instanceof ClassTree && javac.element(each) instanceof TypeElement type) {
        classes.add(type);
      }
    }
    return classes;
  }

  /** The innermost class around the tree that declares or inherits the member, or null. */
  public @Nullable TypeElement providerOf(Element member, TreePath path) {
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

  /**
   * The class whose instance {@code this}, {@code super}, {@code X.this} or {@code X.super} is, or
   * null if the tree is none of these.
   */
  public @Nullable TypeElement classOf(TreePath path) {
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

  /** The type parameters that code at this place can name, the outermost first. */
  public List<TypeParameterElement> typeParametersAt(TreePath place) {
    List<TypeParameterElement> all = new ArrayList<>();
    for (TreePath path = place.getParentPath(); path != null; path = path.getParentPath()) {
      Tree tree = path.getLeaf();
      boolean declares =
          tree instanceof MethodTree || tree instanceof ClassTree || tree instanceof VariableTree;
      Element element = declares ? javac.element(path) : null;
      if (element instanceof Parameterizable generic) {
        all.addAll(0, generic.getTypeParameters());
      }
      boolean isAnonymous = element instanceof TypeElement type && type.getSimpleName().isEmpty();
      if ((element != null && !isAnonymous && Javac.isStatic(element))
          || (element instanceof TypeElement type
              && !isAnonymous
              && type.getKind() != ElementKind.CLASS)
          || (tree instanceof BlockTree block && block.isStatic())) {
        break;
      }
    }
    return all;
  }
}
