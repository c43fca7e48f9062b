package dev.coyield.processor.save;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.PrimitiveTypeTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.ScratchSource;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.check.Marker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;

/**
 * Reduces code to a hash and the names of its variables, so that the runtime can follow a rename.
 * The <em>text</em> leaves out labels, comments and layout. The <em>shape</em> also leaves out
 * literals and lambdas, so it is the same for code that is alike.
 *
 * <pre>{@code
 * pay(gold, 5);   →  text 41d7…/gold    shape 90c2…/gold
 * pay(coins, 7);  →  text 0b3e…/coins   shape 90c2…/coins
 * }</pre>
 *
 * <p>Saved games hold these hashes, so they must never change, and must not depend on the JDK.
 */
final class Wording {
  /** A hash, and the variables that it has numbered, in the order of their first use. */
  record Piece(String hash, List<String> names) {
    @Override
    public String toString() {
      return names.isEmpty() ? hash : hash + "/" + String.join(",", names);
    }
  }

  /** Some trees, and a word that says what they are the parts of. */
  record Phrase(String keyword, List<TreePath> parts, boolean isHead) {
    static Phrase of(TreePath... parts) {
      return of(List.of(parts));
    }

    static Phrase of(List<TreePath> parts) {
      return new Phrase("", parts, false);
    }

    /** In a head, the cases of a switch that suspends are left out: they are statements. */
    static Phrase head(String keyword, List<TreePath> parts) {
      return new Phrase(keyword, parts, true);
    }
  }

  /** By name, as JDK 17 has no case labels of their own. */
  private static final Set<String> WRAPPERS =
      Set.of(
          "PARENTHESIZED",
          "EXPRESSION_STATEMENT",
          "LABELED_STATEMENT",
          "EMPTY_STATEMENT",
          "CONSTANT_CASE_LABEL",
          "DEFAULT_CASE_LABEL",
          "PATTERN_CASE_LABEL");

  private final Body body;
  private final Javac javac;

  Wording(Body body) {
    this.body = body;
    this.javac = body.javac();
  }

  Piece text(Phrase phrase) {
    return new Writer(phrase, false).piece();
  }

  Piece shape(Phrase phrase) {
    return new Writer(phrase, true).piece();
  }

  /** Whether the tree is a switch expression that has a point in one of its cases. */
  boolean hasStatements(Tree tree) {
    return tree instanceof SwitchExpressionTree choice
        && choice.getCases().stream().anyMatch(body::suspends);
  }

  /** The operand itself, where the scratch source stores a generator's operand in an array. */
  static TreePath withoutScratch(TreePath path) {
    return path.getLeaf() instanceof AssignmentTree store
            && store.getVariable() instanceof ArrayAccessTree slot
            && slot.getExpression() instanceof IdentifierTree array
            && array.getName().contentEquals(ScratchSource.ELEMENT)
        ? new TreePath(path, store.getExpression())
        : path;
  }

  private final class Writer {
    private final Phrase phrase;
    private final boolean isShape;
    private final StringBuilder out = new StringBuilder();
    private final Map<Element, Integer> numbers = new HashMap<>();
    private final List<String> names = new ArrayList<>();
    private int lambdaDepth;

    Writer(Phrase phrase, boolean isShape) {
      this.phrase = phrase;
      this.isShape = isShape;
    }

    Piece piece() {
      out.append(phrase.keyword());
      phrase.parts().forEach(this::write);
      return new Piece(Fingerprints.hash(out.toString()), names);
    }

    private void write(TreePath scratch) {
      TreePath path = withoutScratch(scratch);
      Tree tree = path.getLeaf();
      Object literal = Literals.valueOf(path);
      Element local = Locals.at(path, javac);
      if (!body.isWritten(tree) || WRAPPERS.contains(tree.getKind().name())) {
        TreeWalk.children(path).forEach(this::write);
      } else if (literal != null) {
        out.append(isShape ? " literal" : " " + Literals.encode(literal));
      } else if (local != null) {
        use(local, true);
      } else if (isShape && SavedLambdas.isLambda(tree)) {
        out.append(" lambda");
      } else if (tree instanceof VariableTree declaration) {
        declare(path, declaration);
      } else {
        int step = tree instanceof LambdaExpressionTree ? 1 : 0;
        out.append('(').append(tree.getKind().name()).append(' ').append(detailOf(path));
        lambdaDepth += step;
        partsOf(path).forEach(this::write);
        lambdaDepth -= step;
        out.append(')');
      }
    }

    /** What a tree says besides its kind and its children. */
    private Object detailOf(TreePath path) {
      Tree tree = path.getLeaf();
      return switch (tree.getKind()) {
        case IDENTIFIER -> ((IdentifierTree) tree).getName();
        case MEMBER_SELECT -> ((MemberSelectTree) tree).getIdentifier();
        case MEMBER_REFERENCE -> ((MemberReferenceTree) tree).getName();
        case PRIMITIVE_TYPE -> ((PrimitiveTypeTree) tree).getPrimitiveTypeKind().name();
        case BREAK -> String.valueOf(((BreakTree) tree).getLabel());
        case CONTINUE -> String.valueOf(((ContinueTree) tree).getLabel());
        case CASE -> ((CaseTree) tree).getCaseKind().name();
        case NEW_ARRAY -> ((NewArrayTree) tree).getDimensions().size();
        case FOR_LOOP -> BodyOutline.keywordOf((ForLoopTree) tree);
        case METHOD_INVOCATION ->
            isMarker(path) ? requireNonNull(javac.element(path)).getSimpleName() : "";
        default -> "";
      };
    }

    /** How {@code Co} is spelled does not count, so that an import may change. */
    private List<TreePath> partsOf(TreePath path) {
      Tree tree = path.getLeaf();
      if (tree instanceof MethodInvocationTree call && isMarker(path)) {
        return call.getArguments().stream().map(each -> new TreePath(path, each)).toList();
      } else if (phrase.isHead() && hasStatements(tree)) {
        return List.of(new TreePath(path, ((SwitchExpressionTree) tree).getExpression()));
      }
      return TreeWalk.children(path);
    }

    private boolean isMarker(TreePath call) {
      return Marker.at(call, javac) != null;
    }

    /**
     * Java allows no label on a declaration. So one that holds a lambda reads as the assignment
     * that takes its place when it gets a label.
     */
    private void declare(TreePath path, VariableTree tree) {
      Element variable = requireNonNull(javac.element(path));
      TreePath value =
          tree.getInitializer() == null ? null : new TreePath(path, tree.getInitializer());
      boolean hasLambda = value != null && !SavedLambdas.outermostIn(value).isEmpty();
      out.append(hasLambda ? "(ASSIGNMENT " : "(VARIABLE ");
      if (!hasLambda && lambdaDepth == 0) {
        out.append(nameOf(variable.asType()));
      }
      use(variable, lambdaDepth == 0);
      if (value != null) {
        write(value);
      }
      out.append(')');
    }

    private void use(Element variable, boolean isOfTheBody) {
      if (numbers.putIfAbsent(variable, numbers.size()) == null && isOfTheBody) {
        names.add(Locals.nameOf(variable));
      }
      out.append(" $").append(numbers.get(variable));
    }

    private String nameOf(TypeMirror type) {
      if (type instanceof ArrayType array) {
        return nameOf(array.getComponentType()) + "[]";
      }
      TypeElement erased = javac.erasedClass(type);
      return erased == null ? type.getKind().name() : erased.getSimpleName().toString();
    }
  }
}
