package dev.coyield.processor.lint;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.EmptyStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Constants;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.check.Suspending;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;

/**
 * Finds the constructs of a coroutine of which javac may warn again in the machine, where it has
 * told the user once already. The tests are rough, and err on the side of suppressing.
 */
final class BodyLints {
  private final ScratchMethod method;
  private final Javac javac;
  private final UsersClasses classes;
  private final Set<String> lints;
  private final Constants constants;
  private final Set<Tree> suspending;

  BodyLints(ScratchMethod method, Javac javac, UsersClasses classes, Set<String> lints) {
    this.method = method;
    this.javac = javac;
    this.classes = classes;
    this.lints = lints;
    this.constants = new Constants(javac);
    this.suspending = Suspending.treesIn(method.path(), javac);
  }

  void collect() {
    method.forEachInMachine(this::inspect);
  }

  private void inspect(TreePath path) {
    Tree tree = path.getLeaf();
    if (!method.parsed().contains(tree)) {
      return;
    }
    if (tree instanceof AnnotationTree) {
      inspectAnnotation(path);
    } else if (tree instanceof ExpressionTree) {
      inspectExpression(path);
    } else if (tree instanceof ClassTree && javac.element(path) instanceof TypeElement type) {
      inspectClass(type);
    } else if (tree instanceof VariableTree && javac.element(path) != null) {
      inspectType(requireNonNull(javac.element(path)).asType());
    } else if (tree instanceof TryTree attempt && !suspending.contains(tree)) {
      addIf(!attempt.getResources().isEmpty(), "try");
      addIf(attempt.getFinallyBlock() != null, "finally");
    } else if (tree instanceof CaseTree arm) {
      addIf(mayFallThrough(arm), "fallthrough");
    } else if (tree instanceof IfTree) {
      addIf(
          TreeWalk.children(path).stream()
              .anyMatch(child -> child.getLeaf() instanceof EmptyStatementTree),
          "empty");
    } else if (tree instanceof SynchronizedTree) {
      lints.addAll(List.of("identity", "synchronization"));
    }
  }

  /** A local's own annotation is lost if the local becomes a field. */
  private void inspectAnnotation(TreePath path) {
    AnnotationTree annotation = (AnnotationTree) path.getLeaf();
    if (annotation.getAnnotationType().toString().endsWith("SuppressWarnings")) {
      TreeWalk.forEach(
          path,
          each -> {
            if (each.getLeaf() instanceof LiteralTree literal
                && literal.getValue() instanceof String lint) {
              lints.add(lint);
            }
          });
    }
  }

  private static boolean mayFallThrough(CaseTree arm) {
    List<? extends Tree> statements = arm.getStatements();
    return statements != null
        && !statements.isEmpty()
        && switch (statements.get(statements.size() - 1).getKind()) {
          case BREAK, CONTINUE, RETURN, THROW, YIELD -> false;
          default -> true;
        };
  }

  private void inspectExpression(TreePath path) {
    Tree tree = path.getLeaf();
    Element element = javac.element(path);
    TypeMirror type = javac.trees().getTypeMirror(path);
    if (element instanceof TypeElement && !(tree instanceof NewClassTree)) {
      Tree.Kind parent = path.getParentPath().getLeaf().getKind();
      boolean qualifies =
          parent == Tree.Kind.MEMBER_SELECT || parent == Tree.Kind.PARAMETERIZED_TYPE;
      if (!qualifies && type != null) {
        inspectType(type);
      }
      return;
    }
    if (type != null) {
      inspectType(type);
    }
    if (element != null) {
      inspectMember(path, element);
    }
    if (tree instanceof TypeCastTree && type != null) {
      lints.add("cast");
      addIf(!isReifiable(type), "unchecked");
    } else if (tree instanceof NewArrayTree && type != null && !isPlain(type)) {
      // An initialiser that is moved out of its declaration is written with the erased type.
      lints.addAll(List.of("rawtypes", "unchecked"));
    } else if (tree instanceof BinaryTree binary) {
      inspectDivision(path, binary.getRightOperand());
    } else if (tree instanceof CompoundAssignmentTree update && type != null) {
      inspectDivision(path, update.getExpression());
      TypeMirror value = javac.type(new TreePath(path, update.getExpression()));
      addIf(
          type.getKind().isPrimitive() && !javac.types().isAssignable(value, type),
          "lossy-conversions");
    }
  }

  private void inspectDivision(TreePath operation, Tree divisor) {
    String kind = operation.getLeaf().getKind().name();
    if (kind.startsWith("DIVIDE") || kind.startsWith("REMAINDER")) {
      Object value = constants.valueOf(new TreePath(operation, divisor));
      addIf(value instanceof Number number && number.doubleValue() == 0, "divzero");
    }
  }

  private void inspectMember(TreePath use, Element member) {
    classes.addDeprecationOfMember(member, lints);
    if (use.getLeaf() instanceof MemberSelectTree select && Javac.isStatic(member)) {
      TreePath qualifier = new TreePath(use, select.getExpression());
      Element named = javac.element(qualifier);
      boolean isType =
          named instanceof TypeElement || qualifier.getLeaf().getKind().name().endsWith("_TYPE");
      addIf(!isType, "static");
    }
    if (member instanceof ExecutableElement called && called.isVarArgs()) {
      TypeMirror last = called.getParameters().get(called.getParameters().size() - 1).asType();
      addIf(!isReifiable(last) && called.getAnnotation(SafeVarargs.class) == null, "unchecked");
    }
  }

  private void inspectClass(TypeElement type) {
    addIf(javac.supertype(type.asType(), "java.io.Serializable") != null, "serial");
    Set<String> names = new HashSet<>();
    for (ExecutableElement declared : ElementFilter.methodsIn(type.getEnclosedElements())) {
      String name = declared.getSimpleName().toString();
      addIf(!names.add(name), "overloads");
      addIf(name.equals("equals") && type.getKind() != ElementKind.RECORD, "overrides");
      if (declared.isVarArgs()) {
        lints.addAll(List.of("overrides", "unchecked", "varargs"));
      }
    }
    for (TypeElement ancestor : Javac.ancestry(type)) {
      for (Element inherited : ancestor.getEnclosedElements()) {
        if (names.contains(inherited.getSimpleName().toString())) {
          classes.addDeprecationOfMember(inherited, lints);
        }
      }
    }
  }

  private void inspectType(TypeMirror type) {
    if (type.getKind() == TypeKind.ARRAY) {
      inspectType(((ArrayType) type).getComponentType());
    } else if (type.getKind() == TypeKind.WILDCARD) {
      WildcardType wildcard = (WildcardType) type;
      Stream.of(wildcard.getExtendsBound(), wildcard.getSuperBound())
          .filter(bound -> bound != null)
          .forEach(this::inspectType);
    } else if (type.getKind() == TypeKind.DECLARED) {
      DeclaredType declared = (DeclaredType) type;
      if (declared.getTypeArguments().isEmpty()
          && !((TypeElement) declared.asElement()).getTypeParameters().isEmpty()) {
        lints.addAll(List.of("rawtypes", "unchecked"));
      }
      declared.getTypeArguments().forEach(this::inspectType);
    }
  }

  /** Whether the type is its own erasure. */
  private boolean isPlain(TypeMirror type) {
    return javac.types().isSameType(type, javac.types().erasure(type));
  }

  private boolean isReifiable(TypeMirror type) {
    if (type.getKind() == TypeKind.ARRAY) {
      return isReifiable(((ArrayType) type).getComponentType());
    }
    return isPlain(type)
        || (type.getKind() == TypeKind.DECLARED
            && !((DeclaredType) type).getTypeArguments().isEmpty()
            && ((DeclaredType) type)
                .getTypeArguments().stream().allMatch(each -> each.toString().equals("?")));
  }

  private void addIf(boolean condition, String lint) {
    if (condition) {
      lints.add(lint);
    }
  }
}
