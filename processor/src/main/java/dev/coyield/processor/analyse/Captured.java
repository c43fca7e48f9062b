package dev.coyield.processor.analyse;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/**
 * What a block, or a local class, takes from the code around it. This may be more than javac's
 * compiled form takes, which leaves out dead code. The linker pairs the two by name.
 *
 * @param instances the classes around it whose {@code this} it needs, the innermost first
 * @param variables by name. They include those that a local class needs which it creates
 * @param constants the constant variables that it names, which javac copies in
 */
public record Captured(
    List<TypeElement> instances, List<VariableElement> variables, List<VariableElement> constants) {
  /**
   * What a block takes. It has its own {@code this} whenever it has one further out, as a lambda
   * does.
   */
  public static Captured ofBlock(TreePath block, Layout layout, Javac javac) {
    Search search = new Search(layout, javac);
    TreeWalk.forEach(block, search::noteInstance);
    List<TypeElement> around = search.providers.around(block);
    List<TypeElement> instances = new ArrayList<>(around);
    instances.retainAll(search.instances);
    if (!instances.isEmpty() && !instances.contains(around.get(0))) {
      instances.add(0, around.get(0));
    }
    return search.withVariablesOf(block, instances);
  }

  /** What the constructors of a class that stays take, besides that which its declaration shows. */
  public static Captured ofClass(TypeElement type, Layout layout, Javac javac) {
    TypeElement local = Javac.topLevel(type);
    boolean canCapture =
        type.getKind() == ElementKind.CLASS && (type.equals(local) || Javac.outer(type) != null);
    if (!canCapture) {
      return new Captured(List.of(), List.of(), List.of());
    }
    TreePath declaration = requireNonNull(layout.classes().get(local));
    TypeElement instance = hasOuterInstance(type) ? instanceAround(declaration, javac) : null;
    List<TypeElement> outer = instance == null ? List.of() : List.of(instance);
    return new Search(layout, javac).withVariablesOf(declaration, outer);
  }

  /** The innermost class with a {@code this} here: none has before its {@code super(...)} ends. */
  private static @Nullable TypeElement instanceAround(TreePath place, Javac javac) {
    boolean isEarly = false;
    for (TreePath path = place; path.getParentPath() != null; path = path.getParentPath()) {
      TreePath parent = path.getParentPath();
      if (parent.getLeaf() instanceof BlockTree block) {
        Tree statement = path.getLeaf();
        isEarly |=
            block.getStatements().stream()
                .dropWhile(each -> each != statement)
                .anyMatch(Captured::callsAConstructor);
      } else if (parent.getLeaf() instanceof ClassTree
          && javac.element(parent) instanceof TypeElement type) {
        if (!isEarly) {
          return type;
        } else if (Javac.outer(type) == null && !hasOuterInstance(type)) {
          return null;
        }
        isEarly = false;
      }
    }
    return null;
  }

  private static boolean callsAConstructor(Tree tree) {
    return tree instanceof ExpressionStatementTree statement
        && statement.getExpression() instanceof MethodInvocationTree call
        && Set.of("this", "super").contains(Blocks.nameOf(call));
  }

  /** Whether a local or anonymous class is declared where there is a {@code this}. */
  private static boolean hasOuterInstance(TypeElement type) {
    return Javac.enclosing(type) == null
        && ((DeclaredType) type.asType()).getEnclosingType().getKind() == TypeKind.DECLARED;
  }

  /** Whether two of the variables have one name, so that the linker could not tell them apart. */
  public boolean isAmbiguous() {
    return variables.stream().map(each -> each.getSimpleName().toString()).distinct().count()
        < variables.size();
  }

  private static final class Search {
    private final Layout layout;
    private final Javac javac;
    private final Providers providers;
    private final Set<TypeElement> instances = new HashSet<>();

    Search(Layout layout, Javac javac) {
      this.layout = layout;
      this.javac = javac;
      this.providers = new Providers(javac);
    }

    Captured withVariablesOf(TreePath closure, List<TypeElement> outer) {
      Set<VariableElement> free = new LinkedHashSet<>();
      Set<Element> own = declaredIn(closure);
      Set<Tree> seen = new HashSet<>(Set.of(closure.getLeaf()));
      for (Deque<TreePath> next = new ArrayDeque<>(List.of(closure)); !next.isEmpty(); ) {
        TreePath code = next.remove();
        Set<VariableElement> used = new LinkedHashSet<>();
        TreeWalk.forEach(
            code,
            path -> {
              TreePath created = layout.classes().get(localClassCreatedAt(path));
              if (created != null && seen.add(created.getLeaf())) {
                next.add(created);

              } else if (path.getLeaf() instanceof IdentifierTree
                  && javac.element(path) instanceof VariableElement variable
                  && !variable.getKind().isField()) {
                used.add(variable);
              }
            });
        used.removeAll(own);
        used.removeAll(declaredIn(code));
        free.addAll(used);
      }
      Map<Boolean, List<VariableElement>> byConstancy =
          free.stream()
              .sorted(Comparator.comparing(each -> each.getSimpleName().toString()))
              .collect(Collectors.partitioningBy(each -> each.getConstantValue() != null));
      return new Captured(
          outer, requireNonNull(byConstancy.get(false)), requireNonNull(byConstancy.get(true)));
    }

    private Set<Element> declaredIn(TreePath closure) {
      Set<Element> declared = new HashSet<>();
      TreeWalk.forEach(
          closure,
          path -> {
            if (path.getLeaf() instanceof VariableTree) {
              declared.add(javac.element(path));
            }
          });
      return declared;
    }

    private @Nullable TypeElement localClassCreatedAt(TreePath path) {
      TypeElement created = createdAt(path);
      return created == null ? null : Javac.topLevel(created);
    }

    /** The class whose constructor the tree calls. A class calls that of its superclass. */
    private @Nullable TypeElement createdAt(TreePath path) {
      Tree tree = path.getLeaf();
      boolean creates =
          tree instanceof NewClassTree
              || tree instanceof MemberReferenceTree
              || tree instanceof ClassTree;
      Element element = creates ? javac.element(path) : null;
      if (element instanceof TypeElement type) {
        return javac.erasedClass(type.getSuperclass());
      }
      return element != null && element.getKind() == ElementKind.CONSTRUCTOR
          ? Javac.classOf(element)
          : null;
    }

    void noteInstance(TreePath path) {
      instances.add(providers.classOf(path));
      TypeElement created = createdAt(path);
      if (created != null && Javac.outer(created) != null && !isQualified(path)) {
        instances.add(providers.providerOf(created, path));
      } else if (created != null && layout.stays(created) && hasOuterInstance(created)) {
        instances.add(instanceAround(requireNonNull(layout.classes().get(created)), javac));
      } else if (path.getLeaf() instanceof IdentifierTree
          && isInstanceMember(javac.element(path))) {
        instances.add(providers.providerOf(requireNonNull(javac.element(path)), path));
      }
    }

    private static boolean isQualified(TreePath creation) {
      TreePath path = creation.getLeaf() instanceof ClassTree ? creation.getParentPath() : creation;
      return path.getLeaf() instanceof NewClassTree tree && tree.getEnclosingExpression() != null;
    }

    private static boolean isInstanceMember(@Nullable Element member) {
      return member != null
          && !Javac.isStatic(member)
          && !SourceVersion.isKeyword(member.getSimpleName())
          && (member.getKind() == ElementKind.METHOD
              || (member.getKind().isField()
                  && ((VariableElement) member).getConstantValue() == null));
    }
  }
}
